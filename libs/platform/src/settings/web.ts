import { z } from 'zod';
import { HOST_RULE_FORMS, hostRule } from '../outgoing/host-rules.js';
import { apiKey, choice, flag, list, milliseconds, url, whole } from './setting.js';

const MB = 2 ** 20;

const host = z
  .string()
  .transform(hostRule)
  .pipe(z.string({ error: `a list of hosts with commas between, such as ${HOST_RULE_FORMS}` }));

const rate = z
  .string()
  .regex(/^\w+=[1-9]\d{0,8}\/[1-9]\d{0,5}$/, { error: 'a list such as tavily=1000/60,quark=3/1' })
  .transform((text) => {
    const [kind = '', requests, seconds] = text.toLowerCase().split(/[=/]/);
    return { kind, requests: Number(requests), seconds: Number(seconds) };
  });

const address = () =>
  url('https', 'http').refine((text) => !/^[^/]*\/\/[^/]*@|[?#]/.test(text), {
    error: 'a URL without a password or query',
  });

export const webSettings = {
  TAVILY_API_KEY: apiKey().optional().describe('A Tavily key, which is enough by itself.'),
  TAVILY_BASE_URL: address().optional().describe('Another address for Tavily.'),
  QUARK_SEARCH_API_KEY: apiKey().optional().describe('A key for Quark (Alibaba OpenSearch).'),
  QUARK_SEARCH_BASE_URL: address().optional().describe("The host of that key's account."),
  QUARK_SEARCH_WORKSPACE: z.string().optional().describe('Its workspace. The default is default.'),
  QUARK_SEARCH_SERVICE_ID: z.string().optional().describe('The default is ops-web-search-001.'),
  QUARK_SEARCH_QUERY_REWRITE: flag()
    .optional()
    .describe('Whether Quark may rewrite a query. The default is true.'),
  QUARK_SEARCH_CONTENT_TYPE: choice('snippet', 'summary', 'mainText')
    .optional()
    .describe('What Quark gives of each page: snippet (the default), summary or mainText.'),
  SEARXNG_URL: address().optional().describe('A SearXNG server that has the JSON format on.'),
  WAGGLE_SEARCH_PROVIDERS: list(z.string().toLowerCase())
    .optional()
    .describe('The engines to use, such as tavily,searxng. By default all that are set up.'),
  WAGGLE_SEARCH_RATES: list(rate)
    .optional()
    .describe(
      'Requests per seconds, for all replicas together. The default is tavily=100/60,quark=3/1,searxng=10/1.',
    ),
  WAGGLE_SEARCH_QUERIES: whole(1, 20).default(5).describe('The queries of one web_search call.'),
  WAGGLE_SEARCH_RESULTS: whole(1, 100).default(10).describe('The results that it returns.'),
  WAGGLE_SEARCH_RESULT_CHARS: whole(100, 100_000)
    .default(2000)
    .describe('The characters that are kept of each result.'),
  WAGGLE_SEARCH_TIMEOUT_MS: milliseconds()
    .default(20_000)
    .describe('How long a query to one engine may take, with its waits and retries.'),
  WAGGLE_SEARCH_RETRIES: whole(0, 10)
    .default(2)
    .describe('Further tries of a query that an engine was too busy for.'),
  WAGGLE_PAGE_URLS: choice('given', 'any')
    .default('given')
    .describe(
      'What read_page opens: URLs given by a person or a source, or any. With any, text planted in a page can send data out.',
    ),
  WAGGLE_PAGE_MAX_BYTES: whole(1024, 500 * MB)
    .default(20 * MB)
    .describe("The largest page, or search engine's answer, after decompression."),
  WAGGLE_PAGE_TIMEOUT_MS: milliseconds()
    .default(30_000)
    .describe('How long fetching a page may take, and then parsing it.'),
  WAGGLE_PAGE_KEEP_MS: milliseconds()
    .default(600_000)
    .describe('How long the text of a long page is kept in Redis, for reading on.'),
  WAGGLE_ALLOWED_HOSTS: list(host)
    .optional()
    .describe(`Hosts that may be reached although they are not public: ${HOST_RULE_FORMS}.`),
};
