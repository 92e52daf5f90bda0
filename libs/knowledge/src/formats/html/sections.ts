import { webUrl } from '@waggle/contracts';
import type { Section } from '../format.js';
import type { HtmlNode } from './dom.js';
import { HEADING, KEPT_BREAK, KEPT_SPACE, oneLine } from './layout.js';
import { textOf } from './text-of.js';

/** Links have a last section to themselves, which leaves sentences whole for quoting. */
export const LINKS_HEADING = 'Links in this document';

const LINK_TEXT_CHARS = 100;

interface Options {
  title?: string;
  /** What relative links start from. Without it, they are left out. */
  base?: string;
}

/** A heading with nothing under it joins the next one. */
function split(marked: string): Section[] {
  const parts = marked.replaceAll(KEPT_SPACE, ' ').replaceAll(KEPT_BREAK, '\n').split(HEADING);
  const sections: Section[] = [];
  let above = '';
  for (const [at, part] of parts.entries()) {
    const [line = '', heading] = (at > 0 && /^#+ (.*)\s*/.exec(part)) || [];
    above += part;
    if (line.length === part.length && at < parts.length - 1) continue;
    sections.push({ text: above, heading });
    above = '';
  }
  return sections;
}

/** The one step from HTML to sections. Headings, lists, tables and code read as in Markdown. */
export function htmlSections(root: HtmlNode, { title = '', base }: Options = {}): Section[] {
  const links = new Map<string, string>();
  const body = textOf(root, (href, text) => {
    const url = URL.canParse(href, base) ? webUrl(new URL(href, base).href) : undefined;
    if (!url || href.startsWith('#') || links.get(url.href)) return;
    links.set(url.href, oneLine(text).slice(0, LINK_TEXT_CHARS).toWellFormed());
  });
  if (!body) return [];

  const name = oneLine(title.replace(/\p{Cc}/gu, ' '));
  const hasTitle =
    !name || (body.startsWith(HEADING) && oneLine(body.split('\n', 1)[0] ?? '') === name);
  const listed = [...links].flatMap(([url, text]) =>
    webUrl(text)?.href === url ? [] : `- ${text ? `${text}: ` : ''}${url}`,
  );
  const parts = [
    hasTitle ? '' : `${HEADING}# ${name}`,
    body,
    listed.length > 0 ? `${HEADING}## ${LINKS_HEADING}\n\n${listed.join('\n')}` : '',
  ];
  return split(`${parts.filter(Boolean).join('\n\n')}\n`);
}
