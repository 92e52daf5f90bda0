import { t } from 'i18next';

/** An agent's path, as people read it. */
export function agentName(path: string): string {
  return path === '/root' ? t('steps.mainAgent') : path;
}
