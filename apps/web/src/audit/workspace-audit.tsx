import { useTranslation } from 'react-i18next';
import { useSession } from '../shell/session.js';
import { AuditLog } from './audit-log.js';

const KINDS = 'access approval audit draft invitation job member pack profile share tool workspace';

export default function WorkspaceAudit() {
  const { t } = useTranslation();
  const { id, role } = useSession().workspace;
  const seesAll = role === 'ADMIN';
  const about = t(seesAll ? 'audit.aboutWorkspace' : 'audit.aboutMember');
  return <AuditLog workspaceId={id} about={about} kinds={KINDS.split(' ')} seesAll={seesAll} />;
}
