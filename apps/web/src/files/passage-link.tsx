import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import type { SourceFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** Leads from a source to its place in the upload that it came from, while that exists. */
export function PassageLink({ source }: { source: SourceFragment }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  if (!source.fileId || source.text == null) return null;
  return (
    <Link to={paths.file(source.fileId, source)} className="self-start text-accent-ink underline">
      {t('files.openPassage')}
    </Link>
  );
}
