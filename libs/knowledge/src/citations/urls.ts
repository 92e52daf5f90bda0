import type { Span } from '@waggle/contracts';
import { withoutCode } from '../sources/markers.js';

const CHARACTER = String.raw`[^\s<>"\x60()[\]|\\，。；：！？、（）【】“”]`;
const REST = String.raw`(?:${CHARACTER}|\(${CHARACTER}{0,200}\)){1,2000}`;
const LINKED = new RegExp(String.raw`(?:https?://|(?<![\w.@/-])www\.)${REST}`, 'gi');
/** A source may name an address without its scheme. */
const NAMED = new RegExp(
  String.raw`https?://${REST}|(?<![\w.-])(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?:[/?:]${REST})?`,
  'gi',
);
const TRAILING = /[.,;:!?*_~']{1,9}$/;

export interface FoundUrl {
  url: string;
  place: Span;
}

/** The addresses that a reader could follow, which those in code are not. */
export function findUrls(markdown: string): FoundUrl[] {
  if (!/https?:\/\/|www\./i.test(markdown)) return [];
  return [...withoutCode(markdown).matchAll(LINKED)].map(({ 0: match, index }) => {
    const url = match.replace(TRAILING, '');
    return { url, place: [index, index + url.length] };
  });
}

/** The site, and the page on it. Scheme, "www.", fragment and tracking make no other page. */
function identify(written: string): { site: string; page: string } {
  const url = URL.parse(/^https?:/i.test(written) ? written : `https://${written}`);
  if (!url) return { site: written, page: written };
  const site = url.host.replace(/^www\./, '');
  const query = [...url.searchParams].filter(([name]) => !name.startsWith('utm_')).sort();
  return {
    site,
    page: site + url.pathname.replace(/\/$/, '') + query.map((p) => `?${p.join('=')}`).join(''),
  };
}

/** Tells whether one of these texts gave an address. The front page of a site that they name counts. */
export function knownUrls(texts: string[]): (url: string) => boolean {
  const written = new Set(texts.flatMap((text) => text.match(NAMED) ?? []));
  const known = new Set(
    [...written].flatMap((url) => Object.values(identify(url.replace(TRAILING, '')))),
  );
  // Chinese runs on after an address without a space.
  const readings = (url: string) => [url, url.replace(/[^!-~].*/, '')];
  for (const url of written) known.add(identify(readings(url)[1] ?? url).page);
  return (url) => readings(url).some((reading) => known.has(identify(reading).page));
}
