import { useMutation } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { ErrorNotice, Notice } from '../design/notice.js';
import {
  SettleColumnDocument,
  type ColumnReading,
  type TableProfileFragment,
} from '../generated/graphql.js';

interface Props {
  file: { id: string; mayChange: boolean };
  table: TableProfileFragment;
  column: TableProfileFragment['columns'][number];
}

/** A column that can be read in two ways, and the choice between them. */
export function Ambiguity({ file, table, column }: Props) {
  const { t } = useTranslation();
  const [mutate] = useMutation(SettleColumnDocument);
  const settle = useAction((reading: ColumnReading) => {
    const input = { fileId: file.id, table: table.name, column: column.name, reading };
    return mutate({ variables: { input } });
  });
  const note = table.notes.find(
    (each) => each.column === column.name && each.kind.startsWith('AMBIGUOUS'),
  );
  return (
    <>
      <Notice>
        <p className="text-ink">
          {note
            ? t(`tables.note.${note.kind}`, { replace: note })
            : t('tables.settled', { column: column.name })}
        </p>
        <div className="mt-2 flex flex-wrap gap-2 text-ink">
          {column.choices.map(({ reading, example }) => (
            <Button
              key={reading}
              look={reading === column.settled ? 'primary' : 'plain'}
              aria-pressed={reading === column.settled}
              disabled={!file.mayChange || settle.busy}
              onClick={() => settle.run(reading)}
            >
              {t(`tables.reading.${reading}`, { example })}
            </Button>
          ))}
        </div>
      </Notice>
      <ErrorNotice error={settle.error} />
    </>
  );
}
