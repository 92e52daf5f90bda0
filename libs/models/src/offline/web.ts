import { urlsIn } from '@waggle/contracts';
import type { NumberedExcerpt } from '../model.js';
import { bestSentences } from './best-sentences.js';
import type { Intent } from './intent.js';
import type { Findings } from './look-up.js';
import { plain, quotes } from './markdown.js';
import { overviewOf } from './overview.js';
import { PHRASES } from './phrases.js';
import { sentencesOf } from './sentences.js';
import type { Result, Turn } from './turn.js';

const MAX_PAGES = 3;
const PAGE_SENTENCES = 5;
const TOP_RESULTS = 3;

const POLITE = String.raw`^\s*(?:(?:please|(?:can|could|would) you)\s+){0,2}`;
const THE_WEB = String.raw`(?:online|(?:on )?the (?:web|internet))`;
/** Only an order at the start counts: a question that mentions the web is not sent there. */
const ORDERS = [
  String.raw`${POLITE}(?:(?:search|look|check) ${THE_WEB}|web search)\b(?: for| about)?[\s:,]*(?<topic>.*)`,
  String.raw`${POLITE}(?:search for|look up) (?<topic>.{1,400}) on the (?:web|internet)[\s.?!]*$`,
  String.raw`^\s*请?(?:帮我)?(?:上网|联网|在?网上)(?:搜索|搜|查找|查询|查)(?:一下)?[\s：:，,]*(?<topic>.*)`,
].map((pattern) => new RegExp(pattern, 'isu'));

const WORDS = {
  en: {
    results: 'From the web:',
    weakResults: 'No result clearly answers this. The first ones say:',
    noResults: 'The web search found nothing.',
    noSearch: 'I cannot search the web here: search is off, or no engine is set up.',
    noPages: 'I cannot open web pages here, as the web is switched off.',
  },
  zh: {
    results: '来自网络：',
    weakResults: '没有结果能明确回答这个问题。排在前面的结果是：',
    noResults: '网络搜索没有找到结果。',
    noSearch: '我在这里不能搜索网络：搜索已关闭，或者还没有配置搜索引擎。',
    noPages: '联网已关闭，所以我不能打开网页。',
  },
};

/** What a message wants of the web. `rest` is the message without that. */
export interface WebWish {
  urls: string[];
  search: boolean;
  rest: string;
}

export function readWebWish(message: string): WebWish {
  const urls = [...new Set(urlsIn(message))].slice(0, MAX_PAGES);
  const longestFirst = urls.toSorted((one, other) => other.length - one.length);
  const rest = longestFirst.reduce((text, url) => text.replaceAll(url, ' '), message);
  const topic = ORDERS.map((order) => order.exec(rest)?.groups?.topic?.trim()).find(Boolean);
  return { urls, search: Boolean(topic), rest: topic ?? rest };
}

function fromPage(turn: Turn, url: string, { topic, language }: Intent): Findings {
  const say = PHRASES[language];
  const result = turn.ask('read_page', { url });
  if (!result) return { found: [], remarks: [WORDS[language].noPages] };
  const sources = result.sources ?? [];
  const [first] = sources;
  if (!first) return { found: [], remarks: [say.unreadable(plain(url), plain(result.text))] };

  const title = plain(first.title);
  const { sentences, sure } = bestSentences(topic, sources);
  const found =
    sentences.length > 0
      ? [sure ? say.matches(title) : say.weakMatches(title), ...quotes(sentences)]
      : [say.overview(title), ...quotes(overviewOf(sources, PAGE_SENTENCES))];
  return { found, remarks: [] };
}

function opening(source: NumberedExcerpt) {
  return sentencesOf(source).slice(0, 1);
}

function fromResults({ sources = [] }: Result, { topic, language }: Intent): Findings {
  const words = WORDS[language];
  if (sources.length === 0) return { found: [], remarks: [words.noResults] };
  const { sentences, sure } = bestSentences(topic, sources);
  const shown = sentences.length > 0 ? sentences : sources.slice(0, TOP_RESULTS).flatMap(opening);
  return { found: [sure ? words.results : words.weakResults, ...quotes(shown)], remarks: [] };
}

/** Nothing if the web has no part in the answer. Only a person's word sends their question out. */
export function aboutWeb(turn: Turn, wish: WebWish, intent: Intent): Findings | undefined {
  const parts = wish.urls.map((url) => fromPage(turn, url, intent));
  let searched = turn.resultOf('web_search', {});
  if (!searched && wish.search) {
    searched = turn.ask('web_search', { queries: [wish.rest] });
    if (!searched) parts.push({ found: [], remarks: [WORDS[intent.language].noSearch] });
  }
  // The run itself says so if the search failed.
  if (searched?.ok) parts.push(fromResults(searched, intent));
  if (parts.length === 0) return undefined;
  return {
    found: parts.flatMap(({ found }) => found),
    remarks: parts.flatMap(({ remarks }) => remarks),
  };
}
