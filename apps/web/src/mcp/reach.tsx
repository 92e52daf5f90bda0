import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Badge } from '../design/badge.js';
import type { JobReachFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';

/** The jobs that are granted something, and the rule that grants it to others. */
export function Reach(props: { jobs: JobReachFragment[]; total?: number; how: string }) {
  const { t } = useTranslation();
  const { paths } = useSession();
  const { jobs, total = 0 } = props;
  return (
    <div className="flex flex-col gap-1.5">
      <p className="flex flex-wrap items-center gap-1.5">
        {t(jobs.length > 0 ? 'mcp.reachedBy' : 'mcp.unreached')}
        {jobs.map(({ job, packs, granted, adminsOnly }) => (
          <span key={job} title={t('mcp.through', { packs: packs.join(', ') })}>
            <Badge tone="accent">
              {job}
              {granted < total && ` · ${granted}/${total}`}
              {adminsOnly && ` · ${t('mcp.adminsOnly')}`}
            </Badge>
          </span>
        ))}
      </p>
      <p className="text-xs text-muted">
        {props.how}{' '}
        <Link to={`${paths.admin}/capabilities`} className="underline underline-offset-2">
          {t('mcp.toPacks')}
        </Link>
      </p>
    </div>
  );
}
