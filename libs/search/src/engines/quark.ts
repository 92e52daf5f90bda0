import { z } from 'zod';
import { looseText, type Engine } from './engine.js';

const Result = z.object({
  link: looseText,
  title: looseText,
  // Alibaba's own SDK spells it so.
  tilte: looseText,
  snippet: looseText,
  content: looseText,
  meta_info: z.object({ publishedTime: looseText }).catch({ publishedTime: '' }),
});
const Answer = z.object({ result: z.object({ search_result: z.array(Result).nullish() }) });

export const quark: Engine = {
  kind: 'quark',
  label: 'Quark',
  needsKey: true,
  options: [
    { name: 'workspace', usual: 'default' },
    { name: 'serviceId', usual: 'ops-web-search-001' },
    { name: 'queryRewrite', usual: 'true', choices: ['true', 'false'] },
    { name: 'contentType', usual: 'snippet', choices: ['snippet', 'summary', 'mainText'] },
  ],
  rate: { requests: 3, seconds: 1 },
  settings: {
    baseUrl: 'QUARK_SEARCH_BASE_URL',
    key: 'QUARK_SEARCH_API_KEY',
    options: {
      workspace: 'QUARK_SEARCH_WORKSPACE',
      serviceId: 'QUARK_SEARCH_SERVICE_ID',
      queryRewrite: 'QUARK_SEARCH_QUERY_REWRITE',
      contentType: 'QUARK_SEARCH_CONTENT_TYPE',
    },
  },
  request: (query, count, { workspace, serviceId, queryRewrite, contentType }) => ({
    path: `/v3/openapi/workspaces/${workspace}/web-search/${serviceId}`,
    body: {
      query,
      query_rewrite: queryRewrite === 'true',
      top_k: Math.min(count, 10),
      content_type: contentType,
    },
  }),
  hits: (answer) =>
    (Answer.parse(answer).result.search_result ?? []).map((result) => ({
      url: result.link,
      title: result.title || result.tilte,
      text: result.content.length > result.snippet.length ? result.content : result.snippet,
      published: result.meta_info.publishedTime,
    })),
  explain(_, body) {
    if (body.includes('Throttling.AllocationQuota')) return "has used up the account's quota";
    return body.includes('ServiceIdNotExist') ? 'has no such service id' : undefined;
  },
};
