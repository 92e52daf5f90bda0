import { createTwoFilesPatch } from 'diff';
import { PROFILE_FIELDS, type ProfileContent } from './content.js';

/** Past so many changed lines, a text is shown as replaced whole. */
const MAX_EDITS = 1000;

export interface Difference {
  field: keyof ProfileContent;
  /** A unified diff. */
  patch: string;
}

function linesOf(value: ProfileContent[keyof ProfileContent]): string {
  const text = Array.isArray(value) ? value.join('\n') || '(none)' : value;
  return text ? `${text}\n` : '';
}

export function differences(from: ProfileContent, to: ProfileContent): Difference[] {
  return PROFILE_FIELDS.flatMap((field) => {
    const [before, after] = [linesOf(from[field]), linesOf(to[field])];
    return before === after ? [] : { field, patch: patchOf(field, before, after) };
  });
}

function patchOf(name: string, before: string, after: string): string {
  const options = { maxEditLength: MAX_EDITS };
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, options);
  if (patch) return patch.slice(patch.indexOf('@@'));
  const marked = (mark: string, text: string) =>
    text.match(/.*\n/g)?.map((line) => mark + line) ?? [];
  const [removed, added] = [marked('-', before), marked('+', after)];
  return [`@@ -1,${removed.length} +1,${added.length} @@\n`, ...removed, ...added].join('');
}
