/** A page that a mock engine finds. */
export interface MockHit {
  url: string;
  title: string;
  text: string;
  published?: string;
}

export interface EngineRequest {
  method: string;
  url: URL;
  body: Record<string, unknown>;
}

export type Refusal = [status: number, message: string, code?: string];

/** How one engine behaves. Written from the engines' side, apart from Waggle's clients. */
export interface EngineDialect {
  key?: string;
  /** More requests than this within any one second are refused. */
  perSecond?: number;
  env(url: string, key: string): Record<string, string>;
  queryOf(request: EngineRequest): unknown;
  complaint(request: EngineRequest): Refusal | false | undefined;
  answer(hits: MockHit[], request: EngineRequest): object;
  error(message: string, code?: string): object;
}

const among = (value: unknown, ...choices: unknown[]) => [undefined, ...choices].includes(value);
const isCount = (value: unknown, most: number) =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;

const tavily: EngineDialect = {
  key: 'tvly-Zk83Hq0Wm5Rb7Xc2Nd9Lp4Vt',
  env: (url, key) => ({ TAVILY_BASE_URL: url, TAVILY_API_KEY: key }),
  queryOf: ({ body }) => body.query,
  complaint({ method, url, body }) {
    if (url.pathname !== '/search') return [404, 'Not Found'];
    if (method !== 'POST') return [405, 'Method Not Allowed'];
    if (String(body.query).length > 400) return [400, 'Max query length is 400 characters.'];
    if (!isCount(body.max_results, 20)) return [400, 'Invalid max_results.'];
    const depth = among(body.search_depth, 'basic', 'advanced', 'fast', 'ultra-fast');
    return !depth && [400, 'Invalid search_depth.'];
  },
  answer: (hits, { body }) => ({
    query: body.query,
    answer: null,
    images: [],
    results: hits.slice(0, Number(body.max_results)).map(({ url, title, text, published }, at) => ({
      url,
      title,
      content: text,
      score: 1 / (at + 1),
      raw_content: null,
      published_date: published,
    })),
    response_time: 0.4,
    request_id: 'mock',
  }),
  error: (error) => ({ detail: { error } }),
};

const quark: EngineDialect = {
  key: 'OS-f6Ty1Ug8Jw3Ke5Ms',
  perSecond: 3,
  env: (url, key) => ({ QUARK_SEARCH_BASE_URL: url, QUARK_SEARCH_API_KEY: key }),
  queryOf: ({ body }) => body.query,
  complaint({ method, url, body }) {
    const [, service] =
      /^\/v3\/openapi\/workspaces\/[^/]+\/web-search\/(.+)$/.exec(url.pathname) ?? [];
    if (!service || method !== 'POST') return [404, 'Not Found', 'NotFound'];
    if (service !== 'ops-web-search-001') return [400, 'No such service', 'ServiceIdNotExist'];
    const valid =
      among(body.query_rewrite, true, false) &&
      among(body.content_type, 'snippet', 'summary', 'mainText') &&
      isCount(body.top_k ?? 5, 50);
    return !valid && [400, 'A parameter is not valid', 'InvalidParameter'];
  },
  answer: (hits, { body }) => ({
    request_id: 'mock',
    latency: 400,
    usage: { search_count: 1 },
    result: {
      search_result: hits.slice(0, Number(body.top_k ?? 5)).map((hit, at) => ({
        // Both spellings are in use.
        [at % 2 === 0 ? 'tilte' : 'title']: hit.title,
        link: hit.url,
        snippet: hit.text.slice(0, 40),
        content: hit.text,
        position: null,
        meta_info: { publishedTime: hit.published },
      })),
    },
  }),
  error: (message, code = 'InternalServerError') => ({
    request_id: 'mock',
    latency: 0,
    code,
    message,
  }),
};

const searxng: EngineDialect = {
  env: (url) => ({ SEARXNG_URL: url }),
  queryOf: ({ url }) => url.searchParams.get('q'),
  complaint({ url: { pathname, searchParams } }) {
    if (pathname !== '/search') return [404, 'Not Found'];
    if (/(?:^|\s)!!/.test(searchParams.get('q') ?? '')) return [302, 'Found'];
    return searchParams.get('format') !== 'json' && [403, 'Forbidden'];
  },
  answer: (hits, { url }) => ({
    query: url.searchParams.get('q'),
    results: hits.map(({ url: found, title, text, published = null }, at) => ({
      url: found,
      title,
      content: text,
      score: 1 / (at + 1),
      publishedDate: published,
    })),
    answers: [],
    corrections: [],
    infoboxes: [],
    suggestions: [],
    unresponsive_engines: [],
  }),
  error: (error) => ({ error }),
};

export const ENGINE_DIALECTS = { tavily, quark, searxng };
export type EngineKind = keyof typeof ENGINE_DIALECTS;
