import { Injectable } from '@nestjs/common';
import {
  ENGINES_FAILED,
  QUERY_CHARS,
  WaggleError,
  type Excerpt,
  type ToolResult,
  type ToolScope,
} from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { WebSearch, type Hit } from '@waggle/search';
import { z } from 'zod';
import type { Tool } from '../tools/tool.js';
import { counted } from '../tools/wording.js';

const TITLE_CHARS = 300;
const DATE_CHARS = 40;

const inputFor = (maxQueries: number) =>
  z.strictObject({ queries: z.array(z.string()).min(1).max(maxQueries) });
type Input = ReturnType<typeof inputFor>;

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

function line(text: string, length: number): string {
  return cut(text.replace(/[\s\p{Cc}]+/gu, ' ').trim(), length);
}

@Injectable()
export class WebSearchTool implements Tool<Input> {
  readonly name = 'web_search';
  readonly description =
    'Search the web for recent or public facts. Queries go to outside engines: keep private text out of them.';
  readonly input: Input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly search: WebSearch,
    private readonly settings: Settings,
  ) {
    this.input = inputFor(settings.WAGGLE_SEARCH_QUERIES);
  }

  async offered(): Promise<boolean> {
    return (await this.search.engines()).length > 0;
  }

  async run(input: z.output<Input>, _: ToolScope, signal: AbortSignal): Promise<ToolResult> {
    const queries = new Set(input.queries.map((query) => line(query, QUERY_CHARS)).filter(Boolean));
    if (queries.size === 0) throw new WaggleError('BAD_USER_INPUT', 'Every query is empty.');

    const { hits, answered, failures } = await this.search.find([...queries], signal);
    if (!answered) return { ok: false, text: [ENGINES_FAILED, ...failures].join(' ') };
    const outcome = `Searched the web and found ${counted(hits.length, 'result')}.`;
    const notes = failures.length > 0 ? ['Some may be missing:', ...failures] : [];
    const excerpts = hits.map((hit) => this.excerptOf(hit));
    return { ok: true, text: [outcome, ...notes].join(' '), excerpts };
  }

  private excerptOf({ url, published, ...hit }: Hit): Excerpt {
    const title = line(hit.title, TITLE_CHARS) || new URL(url).host;
    const text = cut(hit.text.trim(), this.settings.WAGGLE_SEARCH_RESULT_CHARS) || title;
    const date = line(published, DATE_CHARS);
    return { title, url, text: date ? `${text}\n\nPublished: ${date}` : text };
  }
}
