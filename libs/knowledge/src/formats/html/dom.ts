/** The part of a parsed document that is read here. */
export interface HtmlNode {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  attributes?: Iterable<{ name: string; value: string }>;
  childNodes: HtmlNode[];
}

export interface HtmlDocument extends HtmlNode {
  querySelector(selector: string): HtmlNode | null;
  querySelectorAll(selector: string): (HtmlNode & { remove(): void })[];
}

/** Runs no script, and fetches nothing. */
export async function parseHtml(html: string): Promise<HtmlDocument> {
  const { DOMParser } = await import('linkedom');
  const document: object = new DOMParser().parseFromString(html, 'text/html');
  return document as HtmlDocument;
}

export function attribute(node: HtmlNode | null, wanted: string): string | undefined {
  return [...(node?.attributes ?? [])].find(({ name }) => name.toLowerCase() === wanted)?.value;
}

export function titleOf(document: HtmlDocument): string {
  return document.querySelector('title:not(svg title)')?.textContent ?? '';
}
