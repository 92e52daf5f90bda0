import { fenceFor } from '../render.js';
import type { Sentence } from './sentences.js';

/** What Markdown would turn into a link even when it is escaped. */
const LINKABLE = /((?:https?:\/\/|www\.)[!-~]*|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)/i;
const NUMBERS_IN_BRACKETS = /[[【［](\^?\d[\d\s,，、;–-]*)[\]】］]/g;
const MARKUP = /[\\`*[\]<~|$]|&(?=#?\w+;)|(?<![a-z0-9])_|_(?![a-z0-9])/gi;

/** Text on one line that Markdown shows as it is. A `[12]` becomes `⟦12⟧`, to pass for no citation. */
export function plain(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line
    .replace(NUMBERS_IN_BRACKETS, '⟦$1⟧')
    .split(LINKABLE)
    .map((part, at) => (at % 2 === 0 ? part.replace(MARKUP, '\\$&') : code(part)))
    .join('')
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = text.includes('`') ? ' ' : '';
  return `${fence}${padding}${text}${padding}${fence}`;
}

/** One block quote for each sentence, with its citation. */
export function quotes(sentences: Sentence[]): string[] {
  return sentences.map(({ text, source }) => `> ${plain(text)} [${source.number}]`);
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}
