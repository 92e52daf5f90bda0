import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import { TONES } from '../design/badge.js';
import { Code } from '../design/code.js';

const SIGN_TONES: Record<string, string> = { '+': TONES.good, '-': TONES.bad, '@': 'text-muted' };

/** Plain text as it is, and a unified diff in colour. The count shows if there is more to scroll. */
export function Preview({ text }: { text: string }) {
  const { t } = useTranslation();
  const lines = text.replace(/\n$/, '').split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@ '));
  return (
    <figure className="[&>pre]:max-h-60">
      <figcaption className="mb-1 text-xs text-muted">
        {t('approvals.preview', { count: lines.length })}
      </figcaption>
      <Code>
        {firstHunk < 0
          ? text
          : lines.map((line, index) => (
              <span
                key={index}
                className={clsx(
                  '-mx-3 block px-3',
                  index < firstHunk ? 'text-muted' : SIGN_TONES[line.charAt(0)],
                )}
              >
                {line || ' '}
              </span>
            ))}
      </Code>
    </figure>
  );
}
