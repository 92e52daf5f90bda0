import type { Section } from '../format.js';
import { attribute, parseHtml, titleOf, type HtmlDocument, type HtmlNode } from './dom.js';
import { htmlSections, LINKS_HEADING } from './sections.js';

const AROUND_THE_TEXT = [
  'nav, aside, dialog, [hidden], [role=navigation], [role=banner], [role=contentinfo]',
  ':is(header, footer):not(main *, article *, section *)',
].join();
/** An article with less of the page's text than this is one item of a list, or a table's caption. */
const ARTICLE_SHARE = 1 / 3;
/** Readability's time grows faster than the page. */
const MAX_ARTICLE_ELEMENTS = 20_000;

function lengthOf(sections: Section[]): number {
  return sections.reduce((sum, s) => sum + (s.heading === LINKS_HEADING ? 0 : s.text.length), 0);
}

/** Changes the document. */
async function articleIn(document: HtmlDocument): Promise<HtmlNode | undefined> {
  const { Readability } = await import('@mozilla/readability');
  const options = { maxElemsToParse: MAX_ARTICLE_ELEMENTS, serializer: (node: HtmlNode) => node };
  try {
    return new Readability(document, options).parse()?.content ?? undefined;
  } catch {
    // The page is too large for it, or has no body.
    return undefined;
  }
}

/** A page's article where it has one, and else all but its menus. The first section is its title. */
export async function mainText(html: string, url: string): Promise<Section[]> {
  const document = await parseHtml(html);
  const stated = attribute(document.querySelector('base'), 'href') ?? url;
  const base = URL.canParse(stated, url) ? new URL(stated, url).href : url;
  const title = titleOf(document)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

  for (const element of document.querySelectorAll(AROUND_THE_TEXT)) element.remove();
  const whole = htmlSections(document, { base });
  const found = await articleIn(document);
  const article = found ? htmlSections(found, { base }) : [];
  const main = lengthOf(article) > lengthOf(whole) * ARTICLE_SHARE ? article : whole;
  // Some pages put all that they have in a header.
  const sections = main.length > 0 ? main : htmlSections(await parseHtml(html), { base });

  const [first] = sections;
  if (!first || !title || first.heading === title) return sections;
  return first.heading
    ? [{ text: '\n', heading: title }, ...sections]
    : [{ ...first, heading: title }, ...sections.slice(1)];
}
