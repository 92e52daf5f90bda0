import { useTranslation } from 'react-i18next';
import { AuditLog } from './audit-log.js';

const KINDS = 'access account audit member model password provider session token workspace';

export default function InstanceAudit() {
  const { t } = useTranslation();
  return <AuditLog about={t('audit.aboutInstance')} kinds={KINDS.split(' ')} seesAll />;
}
