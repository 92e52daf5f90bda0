import type { Section } from '../formats/format.js';

const MAX_HEADINGS = 30;
const HEADING_CHARS = 100;

function oneLine(text: string): string {
  return JSON.stringify([...text.trim().replace(/\s+/g, ' ')].slice(0, HEADING_CHARS).join(''));
}

/** A document's title and headings, with their pages. Nothing for text that has neither. */
export function outlineOf(sections: Section[]): string | undefined {
  const starts = sections.filter(
    ({ heading }, at) => heading && heading !== sections[at - 1]?.heading,
  );
  const opening = sections.find(({ text }) => text.trim());
  if (!opening || (starts.length === 0 && opening.page === undefined)) return undefined;

  const [title = ''] = /[^\s#].{0,200}/.exec(opening.text) ?? [];
  const headings = starts
    .slice(0, MAX_HEADINGS)
    .map(({ heading = '', page }) => oneLine(heading) + (page ? ` (page ${page})` : ''));
  if (starts.length > MAX_HEADINGS) headings.push(`and ${starts.length - MAX_HEADINGS} more`);
  const outline = headings.length > 0 ? `\nOutline: ${headings.join(', ')}` : '';
  return `Title: ${oneLine(title)}${outline}`;
}
