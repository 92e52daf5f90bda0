import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { FileTablesDocument } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** Says that a file has columns to settle. Its page opens in a new tab, which keeps a draft. */
export function AmbiguityLink({ fileId }: { fileId: string }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { data } = useQuery(FileTablesDocument, { variables: { id: fileId } });
  const open = data?.file.tables
    .flatMap(({ columns }) => columns)
    .filter(({ choices, settled }) => choices.length > 0 && !settled);
  if (!open?.length) return null;
  return (
    <Link to={paths.file(fileId)} target="_blank" className="text-accent-ink underline">
      {t('tables.toSettle', { columns: open.map(({ name }) => name).join(', ') })}
    </Link>
  );
}
