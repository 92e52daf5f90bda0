import { z } from 'zod';
import { looseText, type Engine } from './engine.js';

const MAX_RESULTS = 20;

const Answer = z.object({
  results: z.array(
    z.object({ url: looseText, title: looseText, content: looseText, published_date: looseText }),
  ),
});

export const tavily: Engine = {
  kind: 'tavily',
  label: 'Tavily',
  baseUrl: 'https://api.tavily.com',
  needsKey: true,
  rate: { requests: 100, seconds: 60 },
  settings: { baseUrl: 'TAVILY_BASE_URL', key: 'TAVILY_API_KEY' },
  request: (query, count) => ({
    path: '/search',
    body: { query, search_depth: 'basic', max_results: Math.min(count, MAX_RESULTS) },
  }),
  hits: (answer) =>
    Answer.parse(answer).results.map(({ url, title, content, published_date: published }) => ({
      url,
      title,
      text: content,
      published,
    })),
  explain: (status) =>
    status === 432 || status === 433 ? "has reached the limit of the account's plan" : undefined,
};
