/** Where admins connect search engines and allow hosts, as messages name it. */
export const WEB_PAGE = 'Instance > Web';

export const NO_ENGINE = `No search engine is set up. An instance admin can connect one under ${WEB_PAGE}.`;

/** Starts the result of a search that no engine answered. */
export const ENGINES_FAILED = 'Every search engine failed.';

/** The longest query that every engine takes. */
export const QUERY_CHARS = 400;

/** How to reach a search engine. An instance has at most one of each kind. */
export interface EngineAccess {
  kind: string;
  baseUrl: string;
  options: Record<string, string>;
  sealedKey?: string;
}

/** What a tool-runner's settings say about the web. It holds no key. */
export interface WebEnvironment {
  engines: (Omit<EngineAccess, 'sealedKey'> & { hasKey: boolean })[];
  /** Missing means all. */
  chosenKinds?: string[];
  allowedHosts: string[];
}

const IN_URL = String.raw`(?:(?!\]\()[^\s<>"\x60|，。；：！？、（）【】“”‘’《》「」])`;
const WITH_SCHEME = new RegExp(String.raw`https?://${IN_URL}{1,4000}`, 'gi');
const WITHOUT_SCHEME = new RegExp(
  String.raw`(?<![\w@./:-])(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?::\d+)?(?:[/?]${IN_URL}{0,4000})?`,
  'gi',
);
const OPENERS: Record<string, string> = { ')': '(', ']': '[' };

function withoutPunctuation(found: string): string {
  let url = found;
  const count = (mark: string) => url.split(mark).length;
  for (;;) {
    const last = url.at(-1) ?? ' ';
    const opener = OPENERS[last];
    if (!(opener ? count(last) > count(opener) : `.,;:!?'*`.includes(last))) return url;
    url = url.slice(0, -1);
  }
}

/** Chinese puts no space after a URL. It is part of one only where a segment starts with it. */
function withoutChineseAfter(url: string): string {
  return url.replace(/^([!-~]*[^\s/=_#\P{ASCII}-])\p{sc=Han}.*$/u, '$1');
}

/** The web addresses in a text, as they are written there. */
export function urlsIn(text: string): string[] {
  const found = (text.match(WITH_SCHEME) ?? []).map(withoutChineseAfter).map(withoutPunctuation);
  return found.filter((url) => URL.canParse(url));
}

/** Every way to read the addresses in a text, where it is unclear at which character one ends. */
export function readingsOfUrls(text: string, { withoutScheme = false } = {}): string[] {
  const bare = withoutScheme ? (text.match(WITHOUT_SCHEME) ?? []) : [];
  return [...(text.match(WITH_SCHEME) ?? []), ...bare.map((name) => `https://${name}`)]
    .flatMap((url) => [url, withoutChineseAfter(url), url.replace(/\P{ASCII}.*/u, '')])
    .flatMap((url) => [url, withoutPunctuation(url)]);
}

/** Nothing for what is not a web address, or carries a password. */
export function webUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

const TRACKING = /^(?:utm_\w+|gclid|fbclid|msclkid|mc_[ce]id|spm)$/i;

/** The same for spellings of one page's address. It is for comparing, never for fetching. */
export function canonicalUrl({ host, pathname, searchParams, hash }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([name]) => !TRACKING.test(name)));
  query.sort();
  const path = pathname.replace(/\/$/, '').replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase());
  const route = /^#[!/]/.test(hash) ? hash : '';
  return `${host.replace(/^www\./, '')}${path}?${query.toString()}${route}`;
}
