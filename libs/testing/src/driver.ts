import type { ApiClient } from './api-client.js';
import { until } from './until.js';

const RUN = `query ($id: ID!) {
  run(id: $id) {
    id conversationId status message answer error allowedTools
    usage { inputTokens outputTokens cost estimated }
    sources { number title text page carried }
    citations { claim sourceNumber passage verdict }
    pendingApprovals { id kind tool arguments preview risk agent runId }
    tasks { name status result error runId }
  }
}`;

const EVENTS = `subscription ($runId: ID!, $after: String) {
  runEvents(runId: $runId, after: $after) {
    type: __typename cursor runId
    ... on TextDelta { attempt text }
    ... on ThinkingDelta { attempt text }
    ... on TextReset { attempt reason }
    ... on RouteChosen { route }
    ... on RunWaiting { waitingFor }
    ... on ToolCalled { callId tool }
    ... on ToolFinished { callId tool ok summary }
    ... on ApprovalRequested { approval { id kind } }
    ... on RunFinished { status error }
  }
}`;

const STEPS = `query ($id: ID!) {
  run(id: $id) {
    steps(first: 200) {
      items {
        id runId aside agent model goal thinking text error failed request reply
        usage { inputTokens outputTokens cost }
        calls { tool arguments ok result sourceNumbers }
      }
    }
  }
}`;

interface SeenStep {
  id: string;
  runId: string;
  request: unknown;
}

export interface SeenRun {
  id: string;
  conversationId: string;
  status: string;
  answer: string | null;
  error: string | null;
  usage: { inputTokens: number; outputTokens: number; estimated: boolean };
  pendingApprovals: { id: string; kind: string; arguments: unknown }[];
}

export interface SeenEvent {
  type: string;
  cursor: string;
  runId: string;
  attempt?: number;
  text?: string;
  status?: string;
  approval?: { id: string; kind: string };
}

export interface Sending {
  /** Contents by file name. */
  files?: Record<string, Uint8Array | string>;
  conversationId?: string;
  maxTokens?: number;
  idempotencyKey?: string;
  mode?: string;
  search?: 'OFF' | 'AUTO' | 'FORCE';
  swarm?: string;
  reviewPlan?: boolean;
  profileId?: string | null;
}

/** The answer that a subscriber has on screen after these events of one run. */
export function textOf(events: SeenEvent[]): string {
  const reset = new Set(events.filter(({ type }) => type === 'TextReset').map((e) => e.attempt));
  return events
    .filter(({ type, attempt }) => type === 'TextDelta' && !reset.has(attempt))
    .map(({ text }) => text)
    .join('');
}

/** One person's runs in one workspace, through the public API. */
export class Driver {
  constructor(
    readonly client: ApiClient,
    readonly workspaceId: string,
  ) {}

  /** Gives the run's id. */
  async send(text: string, { files = {}, ...options }: Sending = {}): Promise<string> {
    const { client, workspaceId } = this;
    const fileIds = await Promise.all(
      Object.entries(files).map(([name, bytes]) => client.upload(workspaceId, name, bytes)),
    );
    const { sendMessage } = await client.query<{ sendMessage: { id: string } }>(
      'mutation ($input: SendMessageInput!) { sendMessage(input: $input) { id } }',
      { input: { workspaceId, text, fileIds, ...options } },
    );
    return sendMessage.id;
  }

  async run(id: string): Promise<SeenRun> {
    return (await this.client.query<{ run: SeenRun }>(RUN, { id })).run;
  }

  when(id: string, holds: (run: SeenRun) => boolean): Promise<SeenRun> {
    return until(async () => {
      const run = await this.run(id);
      return holds(run) && run;
    });
  }

  ended(id: string): Promise<SeenRun> {
    return this.when(id, ({ status }) => ['COMPLETED', 'FAILED', 'CANCELLED'].includes(status));
  }

  /** Waits until the run is parked for this many decisions. */
  asking(id: string, count = 1): Promise<SeenRun> {
    return this.when(
      id,
      (run) => run.status === 'WAITING' && run.pendingApprovals.length === count,
    );
  }

  async ask(text: string, sending?: Sending): Promise<SeenRun> {
    return this.ended(await this.send(text, sending));
  }

  async decide(id: string, approve: boolean, more: { reason?: string; allow?: boolean } = {}) {
    await this.client.query(
      `mutation ($id: ID!, $approve: Boolean!, $reason: String, $allow: Boolean) {
        decideApproval(id: $id, approve: $approve, reason: $reason, allowForRun: $allow) { id }
      }`,
      { id, approve, ...more },
    );
  }

  async settle(id: string, outcome: 'HAPPENED' | 'RUN_AGAIN' | 'GIVE_UP'): Promise<void> {
    await this.client.query(
      'mutation ($id: ID!, $outcome: Outcome!) { settleOutcome(id: $id, outcome: $outcome) { id } }',
      { id, outcome },
    );
  }

  async cancel(id: string): Promise<void> {
    await this.client.query('mutation ($id: ID!) { cancelRun(id: $id) { id } }', { id });
  }

  async steer(id: string, text: string): Promise<void> {
    await this.client.query(
      'mutation ($id: ID!, $text: String!) { steerRun(id: $id, text: $text) { id } }',
      { id, text },
    );
  }

  /** Gives the new run's id. */
  async retry(id: string): Promise<string> {
    const { retryRun } = await this.client.query<{ retryRun: { id: string } }>(
      'mutation ($id: ID!) { retryRun(id: $id) { id } }',
      { id },
    );
    return retryRun.id;
  }

  /** Gives the new run's id. */
  async fork(input: { runId: string; stepId: string; text?: string; model?: string }) {
    const { forkRun } = await this.client.query<{ forkRun: { id: string } }>(
      'mutation ($input: ForkRunInput!) { forkRun(input: $input) { id } }',
      { input },
    );
    return forkRun.id;
  }

  /** The whole trace, with each step's rebuilt request. */
  async steps(id: string): Promise<SeenStep[]> {
    type Trace = { run: { steps: { items: SeenStep[] } } };
    return (await this.client.query<Trace>(STEPS, { id })).run.steps.items;
  }

  /** Gives the file's text. */
  async export(id: string): Promise<string> {
    return JSON.stringify(await this.client.request('GET', `/api/runs/${id}/export`));
  }

  /** Gives the id of the imported run. */
  async import(file: string): Promise<string> {
    const path = `/api/workspaces/${this.workspaceId}/runs`;
    const headers = { 'content-type': 'application/json' };
    return (await this.client.request<{ id: string }>('POST', path, file, headers)).id;
  }

  async *follow(runId: string, after?: string): AsyncGenerator<SeenEvent> {
    const results = this.client.subscribe<{ runEvents: SeenEvent }>(EVENTS, { runId, after });
    for await (const { runEvents } of results) yield runEvents;
  }

  /** The events up to the run's end, or up to and including the first that `isLast` picks. */
  async events(
    runId: string,
    { after, isLast }: { after?: string; isLast?: (event: SeenEvent) => boolean } = {},
  ): Promise<SeenEvent[]> {
    const events: SeenEvent[] = [];
    for await (const event of this.follow(runId, after)) {
      events.push(event);
      if (isLast?.(event)) break;
    }
    return events;
  }
}
