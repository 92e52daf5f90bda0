import { clsx } from 'clsx';
import { TONES } from '../design/badge.js';
import { Code } from '../design/code.js';

const SIGN_TONES: Record<string, string> = { '+': TONES.good, '-': TONES.bad, '@': 'text-muted' };

/** Plain text as it is, and a unified diff in colour. */
export function Preview({ text }: { text: string }) {
  const lines = text.replace(/\n$/, '').split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@ '));
  if (firstHunk < 0) return <Code>{text}</Code>;
  return (
    <Code>
      {lines.map((line, index) => (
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
  );
}
