import { useLazyQuery } from '@apollo/client/react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import type { Cell } from '../blocks/block.js';
import { DataTable } from '../blocks/data-table.js';
import { Button } from '../design/button.js';
import { Disclosure } from '../design/disclosure.js';
import { ErrorNotice } from '../design/notice.js';
import { QueryFileDocument } from '../generated/graphql.js';

export function QueryForm({ fileId, table }: { fileId: string; table: string }) {
  const { t } = useTranslation();
  const [sql, setSql] = useState(`SELECT * FROM "${table}" LIMIT 100`);
  const [execute, { data }] = useLazyQuery(QueryFileDocument, { fetchPolicy: 'no-cache' });
  const query = useAction(() => execute({ variables: { fileId, sql } }));
  const result = query.error ? undefined : data?.queryFile;
  return (
    <Disclosure summary={t('tables.query')}>
      <div className="flex flex-col gap-3">
        <textarea
          aria-label="SQL"
          rows={3}
          spellCheck={false}
          className="card w-full px-3 py-2 font-mono"
          value={sql}
          onChange={({ target }) => setSql(target.value)}
        />
        <Button className="self-start" disabled={query.busy} onClick={() => query.run()}>
          {t('tables.run')}
        </Button>
        <ErrorNotice error={query.error} />
        {result && (
          <DataTable
            label={t('tables.result')}
            columns={result.columns}
            rows={result.rows as Cell[][]}
            totalRows={result.rowCount}
          />
        )}
      </div>
    </Disclosure>
  );
}
