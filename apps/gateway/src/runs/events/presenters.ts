import type { Type } from '@nestjs/common';
import {
  callKey,
  type Envelope,
  type EventOf,
  type SourceRef,
  type StoredEvent,
} from '@waggle/contracts';
import { totalUsage } from '@waggle/ledger';
import type { Presenter } from '@waggle/runs';
import { callIdOf, presentApproval } from '../approvals/approval.types.js';
import type { ShownBlock } from '../blocks/block.types.js';
import { presentReview } from '../research/research.types.js';
import type { Place } from '../run-access.js';
import type { Source } from '../run.types.js';
import { presentEnvelope } from '../swarm/agent.types.js';
import * as types from './event.types.js';

const SUMMARY_CHARS = 300;

/** An event of the API, before it gets its cursor. */
export interface Item {
  kind: Type<types.Event>;
  runId: string;
}

export interface Setting {
  place: Place;
  loadSource: (ref: SourceRef) => Promise<Source>;
  loadBlock: (id: string) => Promise<ShownBlock>;
}

function summaryOf(text: string): string {
  if (text.length <= SUMMARY_CHARS) return text;
  return `${text.slice(0, SUMMARY_CHARS).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

function itemsOf({ seq, runId, event }: StoredEvent, setting: Setting): Item[] {
  const item = <Kind extends types.Event>(
    kind: Type<Kind>,
    fields: Omit<Kind, keyof types.Event>,
  ): Item => ({ ...fields, kind, runId });

  const callsIn = ({ step, toolCalls = [] }: EventOf<'model.replied' | 'step.taken'>) =>
    toolCalls.map((call, index) =>
      item(types.ToolCalled, { ...call, callId: callIdOf(runId, callKey(step, index)) }),
    );

  const mailIn = ({ mail = [] }: { mail?: Envelope[] }) =>
    mail.map((each) =>
      item(types.MailReceived, { envelope: presentEnvelope(each, setting.loadSource) }),
    );

  switch (event.type) {
    case 'run.queued':
      return [
        item(types.RunQueued, { ...event, message: event.text, attachments: event.files ?? [] }),
        ...mailIn(event),
      ];
    case 'mail.received':
      return mailIn(event);
    case 'research.advanced':
      return [item(types.ResearchAdvanced, { ...event, review: presentReview(event.review) })];
    case 'run.steered':
      return [item(types.RunSteered, event)];
    case 'run.waiting':
      return [item(types.RunWaiting, event)];
    case 'run.finished':
      return [item(types.RunFinished, event)];
    case 'route.chosen':
      return [item(types.RouteChosen, event)];
    case 'context.compacted':
      return [item(types.ContextCompacted, {})];
    case 'answer.noted':
      return [item(types.TextDelta, { attempt: seq, text: event.text })];
    case 'task.changed':
      return [item(types.TaskChanged, event)];
    case 'approval.decided':
      return [item(types.ApprovalDecided, { approvalId: event.id, decision: event.decision })];
    case 'model.switched':
      return [item(types.ModelSwitched, event)];
    case 'model.failed':
      return [item(types.TextReset, { attempt: event.attempt, reason: event.error })];

    case 'model.replied': {
      const { attempt, ms, charge } = event;
      const usage = totalUsage([charge]);
      return [item(types.ModelReplied, { attempt, durationMs: ms, usage }), ...callsIn(event)];
    }
    case 'step.taken':
      return [
        ...(event.text ? [item(types.TextDelta, { attempt: seq, text: event.text })] : []),
        ...callsIn(event),
      ];
    case 'tool.finished': {
      const { key, tool, ok, text, ms, sources = [], blocks = [] } = event;
      return [
        ...sources.map((ref) => item(types.SourceFound, { source: () => setting.loadSource(ref) })),
        ...blocks.map((id) => item(types.BlockShown, { block: () => setting.loadBlock(id) })),
        item(types.ToolFinished, {
          callId: callIdOf(runId, key),
          tool,
          ok,
          summary: summaryOf(text),
          sourceNumbers: sources.map(({ number }) => number),
          durationMs: ms,
        }),
      ];
    }
    case 'approval.requested': {
      const place = { ...setting.place, runId };
      const approval = presentApproval({ ...event, ...place, status: 'PENDING', reason: null });
      return [item(types.ApprovalRequested, { approval })];
    }

    case 'run.closing':
    case 'files.read':
    case 'sources.carried':
    case 'prompt.set':
    case 'question.asked':
    case 'question.answered':
    case 'result.submitted':
    case 'plan.reviewed':
    case 'agent.spawned':
    case 'call.timed':
      return [];
  }
}

export function everything(setting: Setting): Presenter<Item> {
  return {
    stored: (stored) => itemsOf(stored, setting),
    delta: (delta) => [
      { ...delta, kind: delta.channel === 'text' ? types.TextDelta : types.ThinkingDelta },
    ],
  };
}

const NOT_STEPS: Type[] = [types.TextDelta, types.SourceFound, types.BlockShown];

export function steps(setting: Setting): Presenter<Item> {
  return {
    stored: (stored) => itemsOf(stored, setting).filter(({ kind }) => !NOT_STEPS.includes(kind)),
    delta: () => [],
  };
}

export function turns(setting: Setting): Presenter<Item> {
  return {
    stored(stored) {
      const { event } = stored;
      return event.type === 'run.queued' && !event.parentId ? itemsOf(stored, setting) : [];
    },
    delta: () => [],
  };
}

/** Each source once. It takes no cursor, so it can remember what it has given. */
export function newSources({ loadSource }: Setting): Presenter<{ load: () => Promise<Source> }> {
  const given = new Set<number>();
  return {
    stored({ event }) {
      const found = event.type === 'tool.finished' ? (event.sources ?? []) : [];
      const fresh = found.filter(({ number }) => !given.has(number));
      for (const { number } of fresh) given.add(number);
      return fresh.map((ref) => ({ load: () => loadSource(ref) }));
    },
    delta: () => [],
  };
}
