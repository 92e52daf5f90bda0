import { z } from 'zod';
import { EngineFailure, looseText, type Engine } from './engine.js';

const Answer = z.object({
  results: z.array(
    z.object({ url: looseText, title: looseText, content: looseText, publishedDate: looseText }),
  ),
  unresponsive_engines: z.array(z.unknown()).catch([]),
});

/** SearXNG takes a word that starts so for a command, and `!!` for one to redirect. */
const COMMAND = /(?<=^|\s)[!:<]+/g;

export const searxng: Engine = {
  kind: 'searxng',
  label: 'SearXNG',
  needsKey: false,
  rate: { requests: 10, seconds: 1 },
  settings: { baseUrl: 'SEARXNG_URL' },
  request(query) {
    const parameters = new URLSearchParams({ q: query.replace(COMMAND, ''), format: 'json' });
    return { path: `/search?${parameters.toString()}` };
  },
  hits(answer) {
    const { results, unresponsive_engines: silent } = Answer.parse(answer);
    if (results.length === 0 && silent.length > 0) {
      throw new EngineFailure('got no answer from the engines behind it');
    }
    return results.map(({ url, title, content, publishedDate: published }) => ({
      url,
      title,
      text: content,
      published,
    }));
  },
  explain(status) {
    if (status === 403) return 'refuses JSON: add json to search.formats in its settings.yml';
    if (status === 429) return 'is limiting calls: set server.limiter to false in its settings.yml';
    return undefined;
  },
};
