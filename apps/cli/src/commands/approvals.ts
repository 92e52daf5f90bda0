import { allPages, type Api } from '../api/api.js';
import { withSession, type SessionOptions } from '../api/session.js';
import { decide, type Decision } from '../approvals/decide.js';
import { describeOpenApproval } from '../approvals/describe.js';
import {
  ApprovalsDocument,
  DeciderDocument,
  RevokeAllowanceDocument,
  RunPlaceDocument,
  type Outcome,
} from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';
import { followRun, type FollowOptions } from '../runs/follow.js';
import { inWords } from '../terminal/text.js';

interface DecideOptions extends FollowOptions {
  reason?: string;
  follow: boolean;
}

export function list(options: SessionOptions & { json?: boolean }): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const approvals = await allPages(
      async (after) => (await api.request(ApprovalsDocument, { workspaceId, after })).approvals,
    );
    if (options.json) printJson(approvals);
    else if (approvals.length === 0) progress('Nothing waits for your decision.');
    else
      print(
        approvals
          .map((each) => `Run ${each.runId} of ${each.person}\n${describeOpenApproval(each)}`)
          .join('\n\n'),
      );
  });
}

async function rootOf(api: Api, id: string): Promise<string> {
  const { parentId } = (await api.request(RunPlaceDocument, { id })).run;
  return parentId ? rootOf(api, parentId) : id;
}

/** Following keeps an instance that was started for this command up until the run is through. */
function decideAndFollow(id: string, decision: Decision, options: DecideOptions): Promise<void> {
  return withSession({}, async ({ api }) => {
    const { viewer } = await api.request(DeciderDocument, {});
    const decided = await decide(api, id, { ...decision, reason: options.reason });
    // An approver sees the call, and nothing else of the run.
    const own = decided.personId === viewer.id;
    const runId = own ? await rootOf(api, decided.runId) : decided.runId;
    if (!own) progress(`Decision on the call of ${decided.person}: ${inWords(decided.status)}.`);
    if (!own || !options.follow) return options.json ? printJson({ id: runId }) : print(runId);
    process.exitCode = (await followRun(api, runId, { ...options, decided: id })).exitCode;
  });
}

export function approve(id: string, options: DecideOptions & { forRun?: boolean }): Promise<void> {
  return decideAndFollow(id, { approve: true, allowForRun: options.forRun }, options);
}

export function deny(id: string, options: DecideOptions): Promise<void> {
  return decideAndFollow(id, { approve: false }, options);
}

export function settle(id: string, outcome: Outcome, options: DecideOptions): Promise<void> {
  return decideAndFollow(id, { outcome }, options);
}

export function revoke(runId: string, tool: string): Promise<void> {
  return withSession({}, async ({ api }) => {
    const { revokeAllowance: run } = await api.request(RevokeAllowanceDocument, { runId, tool });
    print(`Allowed for this run without asking: ${run.allowedTools.join(', ') || 'nothing'}`);
  });
}
