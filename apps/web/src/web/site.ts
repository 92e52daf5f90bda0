/** The host of a web source. Other scripts stay in Punycode, so that no name passes for another. */
export function siteOf(url: string | null | undefined): string | undefined {
  if (!url || !/^https?:/i.test(url) || !URL.canParse(url)) return undefined;
  return new URL(url).host.replace(/^www\./, '');
}
