import { isDeepStrictEqual } from 'node:util';
import { textOf, type Driver, type SeenEvent } from '@waggle/testing';
import { kindOf, stepsOf, tasksOf, type ChaosModel } from './model.js';
import type { Person } from './person.js';
import type { WrittenFiles } from './written-files.js';

const RECORD = `query ($id: ID!) {
  run(id: $id) {
    status error
    events(first: 200) { items { runId ... on ApprovalDecided { decision } } }
    steps { items { runId goal text error calls { tool ok result } } }
  }
}`;

interface Step {
  runId: string;
  goal: string;
  text: string | null;
  error: string | null;
  calls: { tool: string; ok: boolean | null; result: string | null }[];
}

interface Recorded {
  status: string;
  error: string | null;
  events: { items: { runId: string; decision?: string }[] };
  steps: { items: Step[] };
}

export interface Findings {
  lostOrStuck: string[];
  silentRepeats: string[];
  gaps: string[];
}

/** Compares what the product recorded with what the model, the disk and the subscribers saw. */
export class Audit {
  readonly findings: Findings = { lostOrStuck: [], silentRepeats: [], gaps: [] };
  readonly counts = {
    modelRequests: 0,
    recordedReplies: 0,
    interruptedAttempts: 0,
    filesWritten: 0,
    unknownOutcomes: 0,
    ranAgain: 0,
    reconnections: 0,
  };

  constructor(
    private readonly driver: Driver,
    private readonly model: ChaosModel,
    private readonly files: WrittenFiles,
  ) {}

  async check({ agent, runId, seen, errors, subscriptions }: Person): Promise<void> {
    const { lostOrStuck } = this.findings;
    lostOrStuck.push(...errors.map((error) => `${agent}: ${error}`));
    if (!runId) return void lostOrStuck.push(`${agent} could not be sent.`);
    const { run } = await this.driver.client.query<{ run: Recorded }>(RECORD, { id: runId });
    if (run.status !== 'COMPLETED') {
      return void lostOrStuck.push(`${agent} (${runId}) is ${run.status}. ${run.error ?? ''}`);
    }

    for (const member of [agent, ...tasksOf(agent)]) {
      const attempts = run.steps.items.filter((step) =>
        member === agent ? step.runId === runId : step.goal.split('\n')[0] === member,
      );
      this.checkModelCalls(member, attempts);
      if (kindOf(member) === 'write') this.checkFile(member, attempts, run);
    }
    this.checkStream(agent, seen, await this.driver.events(runId));
    this.counts.reconnections += subscriptions - 1;
    this.counts.unknownOutcomes += seen.filter(
      (e) => e.approval?.kind === 'UNKNOWN_OUTCOME',
    ).length;
  }

  /** A step may be requested again only for an attempt that the journal shows as cut off. */
  private checkModelCalls(agent: string, attempts: Step[]): void {
    const { lostOrStuck, silentRepeats } = this.findings;
    let [step, tries] = [0, 0];
    for (const { text, error, calls } of attempts) {
      tries += 1;
      if (error) continue;
      const requests = this.model.requests(agent, step);
      if (requests > tries) {
        silentRepeats.push(`${agent} step ${step}: ${requests} requests, ${tries} recorded.`);
      }
      const replies = Array.from({ length: requests }, (_, at) =>
        this.model.textOf(agent, step, at + 1),
      );
      if (!replies.includes(text?.trim() ?? '')) lostOrStuck.push(`${agent} stored "${text}".`);
      for (const { tool, ok, result } of calls) {
        if (!ok && tool !== 'write_file') lostOrStuck.push(`${agent}: ${tool} failed: ${result}`);
      }
      this.counts.modelRequests += requests;
      this.counts.recordedReplies += 1;
      this.counts.interruptedAttempts += tries - 1;
      [step, tries] = [step + 1, 0];
    }
    if (step !== stepsOf(agent).length + 1) lostOrStuck.push(`${agent} has ${step} replies.`);
  }

  private checkFile(agent: string, attempts: Step[], { events }: Recorded): void {
    const ranAgain = events.items.filter(({ decision }) => decision === 'RUN_AGAIN').length;
    const call = attempts.flatMap(({ calls }) => calls)[0];
    // An execution that comes before the file is taken away leaves a refusal instead of a file.
    const refused = call?.result?.includes('already exists') ? 1 : 0;
    const written = this.files.count(agent);
    if (written + refused > 1 + ranAgain) {
      const times = `${written + refused} times, with ${ranAgain} asked for again`;
      this.findings.silentRepeats.push(`${agent}: write_file ran ${times}.`);
    }
    if (written === 0 || !(call?.ok || refused)) {
      this.findings.lostOrStuck.push(
        `${agent}: ${written} files, and the result "${call?.result}"`,
      );
    }
    this.counts.filesWritten += written;
    this.counts.ranAgain += ranAgain;
  }

  private checkStream(agent: string, seen: SeenEvent[], replay: SeenEvent[]): void {
    const [live, stored] = [contentOf(seen), contentOf(replay)];
    if (isDeepStrictEqual(live, stored)) return;
    const at = stored.findIndex((item, index) => !isDeepStrictEqual(item, live[index]));
    const [got, wanted] = [live, stored].map((items) => JSON.stringify(items.at(at)));
    this.findings.gaps.push(`${agent}: item ${at} was ${got}, and is replayed as ${wanted}.`);
  }
}

/** Each stored event, then each run's text: live and replayed text differ only in how it is cut. */
export function contentOf(events: SeenEvent[]): object[] {
  const stored = events
    .filter(({ type }) => type !== 'TextDelta')
    .map((event) => ({ ...event, cursor: event.cursor.split('~')[0] }));
  const texts = [...new Set(events.map(({ runId }) => runId))].map((runId) => ({
    text: textOf(events.filter((event) => event.runId === runId)),
  }));
  return [...stored, ...texts];
}
