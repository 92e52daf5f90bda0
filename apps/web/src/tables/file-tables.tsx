import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import type { Cell } from '../blocks/block.js';
import { DataTable } from '../blocks/data-table.js';
import { Disclosure } from '../design/disclosure.js';
import { ErrorNotice } from '../design/notice.js';
import { FileTablesDocument, type TableProfileFragment } from '../generated/graphql.js';
import { Ambiguity } from './ambiguity.js';
import { QueryForm } from './query-form.js';

interface Props {
  id: string;
  mayChange: boolean;
}

/** Further tables are folded, since a workbook can have very many. */
const OPEN_TABLES = 3;

export function FileTables(file: Props) {
  const { t } = useTranslation();
  const { data, error, refetch } = useQuery(FileTablesDocument, { variables: { id: file.id } });
  const tables = data?.file.tables ?? [];
  const [first] = tables;
  if (!first) return <ErrorNotice error={error} retry={refetch} />;
  return (
    <>
      {tables.map((table, at) => (
        <section key={table.name} aria-label={table.name}>
          <Disclosure
            defaultOpen={at < OPEN_TABLES}
            summary={
              <span className="min-w-0">
                <span className="mr-2 text-base font-semibold text-ink">
                  {table.sheet ?? table.name}
                </span>
                {t('tables.rows', { count: table.rowCount })}
                {' · '}
                {t('tables.columns', { count: table.columns.length })}
              </span>
            }
          >
            <TableView file={file} table={table} />
          </Disclosure>
        </section>
      ))}
      <QueryForm key={file.id} fileId={file.id} table={first.name} />
    </>
  );
}

function TableView({ file, table }: { file: Props; table: TableProfileFragment }) {
  const { t } = useTranslation();
  const { columns } = table;
  const notes = table.notes.filter(({ kind }) => !kind.startsWith('AMBIGUOUS'));
  const facts = columns.map(({ name, type, emptyCount, min, max }) => {
    const range = min == null ? null : ([min, max] as Cell[]).join(' – ');
    return [name, type, range, emptyCount];
  });
  const headings = (['column', 'type', 'range', 'empty'] as const).map((key) => t(`tables.${key}`));
  return (
    <div className="flex flex-col gap-3">
      {columns
        .filter(({ choices }) => choices.length > 0)
        .map((column) => (
          <Ambiguity key={column.name} file={file} table={table} column={column} />
        ))}
      <DataTable
        label={t('tables.sample')}
        columns={columns.map(({ name }) => name)}
        rows={table.sample as Cell[][]}
        totalRows={table.rowCount}
      />
      {notes.length > 0 && (
        <ul
          aria-label={t('tables.notes')}
          className="list-disc space-y-1 pl-5 wrap-anywhere text-muted"
        >
          {notes.map((note, at) => (
            <li key={at}>
              {t(`tables.note.${note.kind}`, { replace: note })}
              {note.line != null && ` ${t('tables.line', { line: note.line })}`}
            </li>
          ))}
        </ul>
      )}
      <DataTable label={t('tables.profile')} columns={headings} rows={facts} />
    </div>
  );
}
