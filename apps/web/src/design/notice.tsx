import { clsx } from 'clsx';
import { CircleAlert, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describeError } from '../api/errors.js';
import { Button } from './button.js';

export function Notice(props: { bad?: boolean; action?: ReactNode; children: ReactNode }) {
  const Icon = props.bad ? CircleAlert : Info;
  return (
    <div
      role={props.bad ? 'alert' : 'status'}
      className={clsx(
        'flex items-start gap-2.5 rounded-lg px-3 py-2.5',
        props.bad ? 'bg-bad-soft text-bad' : 'bg-tint text-muted',
      )}
    >
      <Icon className="mt-0.75" />
      <div className="min-w-0 flex-1">{props.children}</div>
      {props.action && <div className="-my-1.25 -mr-1.5 text-ink">{props.action}</div>}
    </div>
  );
}

export function ErrorNotice({ error, retry }: { error: unknown; retry?: () => unknown }) {
  const { t } = useTranslation();
  if (!error) return null;
  return (
    <Notice bad action={retry && <Button onClick={() => retry()}>{t('common.tryAgain')}</Button>}>
      {describeError(error)}
    </Notice>
  );
}
