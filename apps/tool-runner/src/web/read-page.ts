import { Injectable } from '@nestjs/common';
import { WaggleError, webUrl, type ToolResult, type ToolScope } from '@waggle/contracts';
import { excerptOf, LINKS_HEADING, pieceOf } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { z } from 'zod';
import type { Tool } from '../tools/tool.js';
import { scanNotes } from '../tools/wording.js';
import { GivenUrls } from './given-urls.js';
import { Pages, type Page } from './pages.js';

const input = z.strictObject({ url: z.string().min(1), offset: z.int().min(0).optional() });

const NOT_GIVEN =
  'That URL came neither from the user nor from a search result, page or file of this conversation, so it was not opened. Use a URL exactly as it was given, search for the page, or ask the user for it.';

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

function titleOf({ url, passages }: Page): string {
  const { host, pathname } = new URL(url);
  return passages[0]?.heading ?? host + pathname.replace(/\/$/, '');
}

@Injectable()
export class ReadPage implements Tool<typeof input> {
  readonly name = 'read_page';
  readonly description = 'Read a web page or PDF at a URL that the user or a source gave.';
  readonly input = input;
  readonly risk = 'read';
  readonly repeatable = true;

  constructor(
    private readonly given: GivenUrls,
    private readonly pages: Pages,
    private readonly settings: Settings,
  ) {}

  async run(
    { url: written, offset = 0 }: z.output<typeof input>,
    { conversationId }: ToolScope,
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const url = await this.checked(written.trim(), conversationId);
    const kept = offset > 0 ? await this.pages.kept(conversationId, url) : undefined;
    const page = kept ?? (await this.pages.fetch(url, signal));
    const { passages, charCount } = page;
    if (offset >= charCount) refuse(`Offset ${offset} is past the page's ${charCount} characters.`);

    const { sections, end } = pieceOf(passages, offset, this.settings.WAGGLE_READ_CHARS);
    const isWhole = offset === 0 && end === charCount;
    if (!kept && !isWhole) await this.pages.keep(conversationId, url, page);
    const links = passages.find(({ start, heading }) => heading === LINKS_HEADING && start >= end);
    const notes = [
      isWhole ? 'Read all of the page.' : `Read characters ${offset} to ${end} of ${charCount}.`,
      offset > 0 && !kept && 'The page was fetched anew, and may have changed.',
      end < charCount && `To read on, call read_page with offset ${end}.`,
      links && `Its links are listed from offset ${links.start}.`,
      ...scanNotes('the PDF', page),
    ];
    const origin = { title: titleOf(page) };
    const excerpts = sections.map((section) => ({ ...excerptOf(origin, section), url: page.url }));
    return { ok: true, text: notes.filter(Boolean).join(' '), excerpts };
  }

  private async checked(written: string, conversationId: string): Promise<URL> {
    const wanted =
      webUrl(/^[a-z]+:(?!\d)/i.test(written) ? written : `https://${written}`) ??
      refuse('Give a URL that starts with https:// or http://, and holds no password.');
    const anyUrl = this.settings.WAGGLE_PAGE_URLS === 'any';
    const url = anyUrl
      ? wanted
      : ((await this.given.find(conversationId, wanted)) ?? refuse(NOT_GIVEN));
    url.hash = '';
    return url;
  }
}
