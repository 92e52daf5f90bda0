import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder } from '@waggle/testing';
import { applyLoad } from '../measure/load.js';
import { cpuMs, peakMebibytes } from '../measure/processes.js';
import { median } from '../measure/statistics.js';
import type { WaggleSide } from '../sides/waggle.js';
import type { Scenario } from './scenario.js';

const PROGRESS = 'subscription ($fileId: ID!) { fileProgress(fileId: $fileId) { status error } }';
const QUERY =
  'query ($fileId: ID!, $sql: String!) { queryFile(fileId: $fileId, sql: $sql) { rows } }';
const TOTALS = 'SELECT count(*), (sum(amount) * 100)::BIGINT FROM orders';
const REGIONS = ['North', 'South', 'East', 'West', 'Zürich'];
/** Long enough for a parser that starts after a large file not to slow what is timed next. */
const SETTLE_MS = 1000;
const CHAT = { script: { tokens: 5 }, users: 1, runs: 5 };

interface Orders {
  bytes: Buffer;
  totals: number[];
}

/** `local` is as a German spreadsheet saves it: a title, semicolons, decimal commas and a total. */
async function orders(megabytes: number, local = false): Promise<Orders> {
  const line = (...cells: unknown[]) => `${cells.join(local ? ';' : ',')}\n`;
  const money = (cents: number) => (cents / 100).toFixed(2).replace('.', local ? ',' : '.');
  const lines = [
    local ? 'Orders\n\n' : '',
    line('id', 'day', 'region', 'customer', 'units', 'amount', 'remark'),
  ];
  let [rows, sum] = [0, 0];
  for (let size = 0; size < megabytes * 1e6; size += lines.at(-1)?.length ?? 0) {
    const mixed = Math.imul(++rows, 2_654_435_761) >>> 0;
    const day = new Date(Date.UTC(2024, 0, mixed % 700)).toISOString().slice(0, 10);
    const cents = mixed % 999_983;
    const remark = mixed % 7 ? `Ordered through shop ${mixed % 97}` : '"Late, and sent again"';
    const shown = local ? day.split('-').reverse().join('.') : day;
    lines.push(
      line(
        rows,
        shown,
        REGIONS[mixed % 5],
        `Customer ${mixed % 50_021}`,
        mixed % 40,
        money(cents),
        remark,
      ),
    );
    sum += cents;
  }
  if (local) lines.push(line('Total', '', '', '', '', money(sum), ''));
  const bytes = Buffer.from(lines.join(''));
  // The client has to hear of connections that the server closed meanwhile.
  await sleep(100);
  return { bytes, totals: [rows, sum] };
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** DuckDB alone, on as many threads as intake has, from a file on disk into a typed table. */
async function duckdbLoad(path: string, { totals }: Orders) {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const instance = await DuckDBInstance.create(':memory:', { threads: '2' });
  const connection = await instance.connect();
  const before = process.cpuUsage();
  const duckdbMs = await timed(() =>
    connection.run('CREATE TABLE orders AS FROM read_csv($1)', [path]),
  );
  const { user, system } = process.cpuUsage(before);
  const [found = []] = (await connection.runAndReadAll(TOTALS)).getRows();
  assert.equal(Number(found[0]), totals[0]);
  connection.closeSync();
  instance.closeSync();
  return { duckdbMs, duckdbCpuMs: (user + system) / 1000 };
}

/** From the end of the upload until the file is ready. Its totals must then be exact. */
async function intake(
  { stack, services }: WaggleSide,
  { bytes, totals }: Orders,
  onReady?: () => void,
) {
  const { client, workspaceId } = stack;
  let fileId = '';
  const uploadMs = await timed(async () => {
    fileId = await client.upload(workspaceId, 'orders.csv', bytes);
  });
  let last: unknown;
  let readyCpuMs = 0;
  const readyMs = await timed(async () => {
    readyCpuMs -= cpuMs(services);
    for await (const { fileProgress } of client.subscribe(PROGRESS, { fileId }))
      last = fileProgress;
  });
  onReady?.();
  await sleep(SETTLE_MS);
  readyCpuMs += cpuMs(services);
  assert.deepEqual(last, { status: 'READY', error: null });
  const query = async () => {
    const { queryFile } = await client.query(QUERY, { fileId, sql: TOTALS });
    assert.deepEqual(queryFile, { rows: [totals] });
  };
  await query();
  return { uploadMs, readyMs, readyCpuMs, queryMs: await timed(query) };
}

/** Chats, and watches the memory of the services and their children, while a file is read. */
async function whileReading(side: WaggleSide, file: Orders) {
  const reading = { done: false };
  const end = () => (reading.done = true);
  const work = intake(side, file, end).finally(end);
  const [chatMs, peaks]: [number[], number[]] = [[], []];
  const watch = async () => {
    do {
      chatMs.push(...(await applyLoad(side, CHAT)));
      peaks.push(peakMebibytes(side.services));
      await sleep(50);
    } while (!reading.done);
  };
  await Promise.all([work, watch()]);
  return { chatMs: median(chatMs), peak: Math.max(...peaks) };
}

export const tables: Scenario = async (rig, report) => {
  const side = await rig.startWaggle('Waggle');
  await intake(side, await orders(0.1));
  for (const megabytes of [10, 100]) {
    const file = await orders(rig.size(megabytes));
    const path = join(tempFolder(), 'orders.csv');
    writeFileSync(path, file.bytes);
    const rounds = await rig.repeat(async () => ({
      ...(await duckdbLoad(path, file)),
      ...(await intake(side, file)),
    }));
    const add = (what: string, figure: (round: (typeof rounds)[number]) => number) =>
      report.add(`A CSV of ${megabytes} MB: ${what}`, rounds.map(figure));
    add('upload, ms', ({ uploadMs }) => uploadMs);
    add('ready after its upload, ms', ({ readyMs }) => readyMs);
    add("DuckDB's own load, ms", ({ duckdbMs }) => duckdbMs);
    add("ready, in % of DuckDB's load", ({ readyMs, duckdbMs }) => (100 * readyMs) / duckdbMs);
    add('CPU time until ready, ms', ({ readyCpuMs }) => readyCpuMs);
    add("CPU time of DuckDB's load, ms", ({ duckdbCpuMs }) => duckdbCpuMs);
    add('a sum through the API, ms', ({ queryMs }) => queryMs);
  }

  const large = await orders(rig.size(100));
  await applyLoad(side, { ...CHAT, runs: rig.size(100) });
  const idle = await rig.repeat(async () => median(await applyLoad(side, CHAT)));
  const busy = await rig.repeat(() => whileReading(side, large));
  report.add('First token of a chat, with intake idle, ms', idle);
  report.add(
    'First token of a chat, while 100 MB are read, ms',
    busy.map(({ chatMs }) => chatMs),
  );
  report.add(
    'Peak memory of the services and their children, MiB',
    busy.map(({ peak }) => peak),
  );

  const local = await orders(rig.size(100), true);
  const times = await rig.repeat(async () => (await intake(side, local)).readyMs);
  report.add('A CSV of 100 MB with a title, decimal commas and a total: ready, ms', times);
};
