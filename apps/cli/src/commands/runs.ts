import { readFile, writeFile } from 'node:fs/promises';
import { WaggleError } from '@waggle/contracts';
import { allPages } from '../api/api.js';
import { download as save } from '../api/download.js';
import { withSession, type SessionOptions } from '../api/session.js';
import { describeOpenApproval } from '../approvals/describe.js';
import {
  ExchangeDocument,
  RunDocument,
  RunsDocument,
  StartPlanDocument,
  type RunStatus,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';
import { describeBlocks } from '../runs/blocks.js';
import { cancelRun, retryRun } from '../runs/control.js';
import { describeProfile, describeSources, describeUsage } from '../runs/describe.js';
import { saveDownloads } from '../runs/downloads.js';
import { followRun, type FollowOptions } from '../runs/follow.js';
import { printSteps, stepsOf } from '../runs/steps.js';
import { withFile } from '../terminal/local-files.js';
import { inWords, oneLine, quoted } from '../terminal/text.js';

const PAGE_SIZE = 100;
const MESSAGE_CHARS = 60;

interface ListOptions extends SessionOptions {
  status?: RunStatus;
  limit: number;
  json?: boolean;
}

export function list(options: ListOptions): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const filter = {
      workspaceId,
      status: options.status,
      first: Math.min(options.limit, PAGE_SIZE),
    };
    const runs = await allPages(
      async (after) => (await api.request(RunsDocument, { ...filter, after })).runs,
      options.limit,
    );
    if (options.json) return printJson(runs);
    if (runs.length === 0) progress('There are no such runs.');
    for (const { id, createdAt, status, message } of runs) {
      const asked = oneLine(message ?? '(goes on from the turn before)', MESSAGE_CHARS);
      print(`${id}  ${createdAt.replace(/\.\d+/, '')}  ${inWords(status).padEnd(9)}  ${asked}`);
    }
  });
}

function showStep(id: string, number: number): Promise<void> {
  return withSession({}, async ({ api }) => {
    const steps = await stepsOf(api, id);
    const stepId = steps[number - 1]?.id;
    if (!stepId)
      throw new WaggleError('NOT_FOUND', `The run has no step ${number}, only ${steps.length}.`);
    printJson((await api.request(ExchangeDocument, { id, stepId })).run.step);
  });
}

export function show(id: string, options: { step?: number; json?: boolean }): Promise<void> {
  if (options.step) return showStep(id, options.step);
  return withSession({}, async ({ api }) => {
    const { run } = await api.request(RunDocument, { id });
    if (options.json) return printJson({ ...run, steps: await stepsOf(api, id) });

    print(`Run ${run.id}: ${inWords(run.status)}, ${describeUsage(run.usage)}`);
    print(`Started ${run.createdAt} in conversation ${run.conversationId}`);
    if (run.profile) print(`Agent: ${describeProfile(run.profile)} (${run.profile.fingerprint})`);
    for (const { name } of run.attachments) print(`Attached: ${oneLine(name)}`);
    print(run.message ? `Message:\n${quoted(run.message)}\n` : '');
    await printSteps(api, id);
    const endings = [
      run.answer && `Answer:\n${quoted(run.answer)}`,
      describeBlocks(run),
      describeSources(run),
      run.error && `Error: ${run.error}`,
      ...run.pendingApprovals.map(describeOpenApproval),
    ];
    print(endings.filter(Boolean).join('\n\n'));
  });
}

export function follow(id: string, options: FollowOptions): Promise<void> {
  return withSession({}, async ({ api }) => {
    process.exitCode = (await followRun(api, id, options)).exitCode;
  });
}

export function retry(id: string, options: FollowOptions): Promise<void> {
  return withSession({}, async ({ api }) => {
    process.exitCode = (await retryRun(api, id, options)).exitCode;
  });
}

export function start(id: string, options: FollowOptions): Promise<void> {
  return withSession({}, async ({ api }) => {
    await api.once(StartPlanDocument, { runId: id });
    process.exitCode = (await followRun(api, id, { ...options, reviewed: true })).exitCode;
  });
}

export function report(id: string, options: { format?: string; output?: string }): Promise<void> {
  const implied = /\.docx$/i.test(options.output ?? '') ? 'docx' : 'md';
  const format = options.format?.toLowerCase() ?? implied;
  const path = options.output ?? `waggle-answer-${id}.${format}`;
  if (path === '-' && format === 'docx' && process.stdout.isTTY) {
    throw new WaggleError('BAD_USER_INPUT', 'A terminal cannot show DOCX. Name a file with -o.');
  }
  return withSession({}, async ({ api }) => {
    const route = `/api/runs/${encodeURIComponent(id)}/report?format=${format}`;
    await save(api, route, path === '-' ? undefined : path);
    if (path !== '-') print(path);
  });
}

export function cancel(id: string): Promise<void> {
  return withSession({}, async ({ api }) => print(await cancelRun(api, id)));
}

export function download(
  id: string,
  name: string | undefined,
  options: { output?: string },
): Promise<void> {
  return withSession({}, async ({ api }) => {
    const { run } = await api.request(RunDocument, { id });
    await saveDownloads(api, run, options.output, name);
  });
}

export function exportRun(id: string, options: { output?: string }): Promise<void> {
  return withSession({}, async ({ api }) => {
    const contents = await api.download(`/api/runs/${encodeURIComponent(id)}/export`);
    const path = options.output ?? `waggle-run-${id}.json`;
    if (path === '-') print(contents);
    else {
      await withFile('write', path, () => writeFile(path, contents, { flag: 'wx', mode: 0o600 }));
      print(path);
    }
    progress('The export holds the conversation up to this run, and what it read of your files.');
  });
}

export async function importRun(path: string, options: SessionOptions): Promise<void> {
  const contents = new Blob([await withFile('read', path, () => readFile(path))]);
  await withSession(options, async ({ api, workspaceId }) => {
    const id = await api.upload(`/api/workspaces/${workspaceId}/runs`, contents);
    print(id);
    progress(`It can be read, but not continued: waggle runs show ${id}`);
  });
}
