import { clsx } from 'clsx';
import { TONES } from './badge.js';
import { Code } from './code.js';

const SIGN_TONES: Record<string, string> = { '+': TONES.good, '-': TONES.bad, '@': 'text-muted' };

export function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n');
}

/** A unified diff in colour, and any other text as it is. */
export function Diff({ text }: { text: string }) {
  const lines = linesOf(text);
  const firstHunk = lines.findIndex((line) => line.startsWith('@@ '));
  return (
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
  );
}
