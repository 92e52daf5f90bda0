import assert from 'node:assert/strict';
import { startMockEngine, startMockSite, type MockToolCall, type Stack } from '@waggle/testing';
import { messageFor } from '../model/script.js';
import type { Scenario } from './scenario.js';

const CALLS = `query ($id: ID!) {
  run(id: $id) { sources { url } steps(first: 5) { items { calls { ok result durationMs } } } }
}`;

interface Trace {
  sources: { url: string }[];
  steps: { items: { calls: { ok: boolean; result: string; durationMs: number }[] }[] };
}

const PAGE_KB = [50, 500, 5000];

function article(kilobytes: number): string {
  const paragraph = `<p>${'The colony, <a href="/hive">hive</a> by hive, came through the winter. '.repeat(7)}</p>`;
  const section = `<section><h2>A season</h2>${paragraph}${paragraph}</section>`;
  const body = section.repeat(Math.ceil((kilobytes * 1000) / section.length));
  return `<html><head><title>Bees</title></head><body><nav>Menu</nav><main>${body}</main></body></html>`;
}

/** The message holds the call, and so gives its URL. */
async function timeCall({ driver, client }: Stack, call: MockToolCall): Promise<number> {
  const { id } = await driver.ask(messageFor({ tokens: 1, steps: 1, call }));
  const { run } = await client.query<{ run: Trace }>(CALLS, { id });
  const [made] = run.steps.items.flatMap((step) => step.calls);
  assert.ok(made?.ok && run.sources[0]?.url, made?.result);
  return made.durationMs;
}

/** Engines and site answer at once, so the times are Waggle's own. */
export const web: Scenario = async (rig, report) => {
  const hits = (query: string) =>
    Array.from({ length: 10 }, (_, at) => ({
      url: `https://bees.test/${query}/${at}`,
      title: `Result ${at}`,
      text: 'Bees fly far. '.repeat(40),
    }));
  const tavily = await startMockEngine('tavily', hits);
  const searxng = await startMockEngine('searxng', hits);
  const site = await startMockSite();
  for (const server of [tavily, searxng, site]) rig.atEnd(() => server.close());
  const rates = { WAGGLE_SEARCH_RATES: 'tavily=10000/1,searxng=10000/1' };
  const env = { ...tavily.env, ...searxng.env, ...site.env, ...rates };
  const { stack } = await rig.startWaggle('web', { env });

  async function measure(name: string, tool: string, given: object, times: number) {
    const time = () => timeCall(stack, { tool, arguments: given });
    await time();
    report.add(`${name}, ms`, await rig.repeat(time, times));
  }

  await measure('web_search, 5 queries on 2 engines', 'web_search', { queries: [...'abcde'] }, 10);
  for (const kilobytes of PAGE_KB) {
    site.pages[`/${kilobytes}`] = article(rig.size(kilobytes));
    await measure(
      `read_page of ${kilobytes} kB`,
      'read_page',
      { url: `${site.url}/${kilobytes}` },
      3,
    );
  }
};
