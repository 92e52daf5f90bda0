import type { ApprovalKind, Decision, ToolListing, ToolResult } from '@waggle/contracts';
import type { Effect } from '@waggle/runs';
import type { Wait } from '../agent-run.js';
import type { AskedApproval } from '../state/state.js';

/** What to do about one open call of a tool-runner's tool. */
export type Move =
  | { type: 'finish'; result: ToolResult; ms: number }
  | { type: 'run' }
  | { type: 'start'; round: number }
  | { type: 'ask'; kind: ApprovalKind; round: number }
  | { type: 'close approval'; id: string; decision: 'EXPIRED' | 'WITHDRAWN' }
  | ({ type: 'wait' } & Wait);

export interface Situation {
  tool: Pick<ToolListing, 'risk' | 'repeatable'>;
  approval?: Pick<AskedApproval, 'id' | 'kind' | 'round' | 'expiresAt' | 'decision' | 'reason'>;
  /** The call's starts so far, in order. */
  effects: Effect[];
  now: number;
  maxRounds: number;
}

const CUT_OFF = 'The tool was cut off before it gave a result.';

/** What the model is told of a decision that ends the call. */
const ENDINGS: Record<ApprovalKind, Partial<Record<Decision, string>>> = {
  CALL: {
    DENIED: 'A person denied this call, so it was not run.',
    EXPIRED: 'Nobody approved this call in time, so it was not run.',
  },
  UNKNOWN_OUTCOME: {
    HAPPENED: `${CUT_OFF} A person has confirmed that it took effect.`,
    GIVEN_UP: `${CUT_OFF} It may have taken effect. A person chose not to run it again.`,
    EXPIRED: `${CUT_OFF} It may have taken effect, and nobody has said whether it did.`,
  },
};

function finish(ok: boolean, text: string): Move {
  return { type: 'finish', result: { ok, text }, ms: 0 };
}

/** A tool that cannot be repeated starts a further round only on a person's word. */
export function nextMove({ tool, approval, effects, now, maxRounds }: Situation): Move {
  const stored = effects.find(({ result }) => result)?.result;

  if (approval && !approval.decision) {
    if (stored) return { type: 'close approval', id: approval.id, decision: 'WITHDRAWN' };
    const forMs = approval.expiresAt - now;
    if (forMs <= 0) return { type: 'close approval', id: approval.id, decision: 'EXPIRED' };
    return { type: 'wait', waitingFor: 'APPROVAL', forMs };
  }
  if (stored) return { type: 'finish', result: stored, ms: stored.ms };

  const ending = approval?.decision && ENDINGS[approval.kind][approval.decision];
  if (ending) {
    const reason = approval.reason ? ` Their reason: ${approval.reason}` : '';
    return finish(approval.decision === 'HAPPENED', ending + reason);
  }

  const last = effects.at(-1);
  if (!last) {
    if (tool.risk !== 'read' && !approval) return { type: 'ask', kind: 'CALL', round: 0 };
    return tool.risk === 'read' && tool.repeatable ? { type: 'run' } : { type: 'start', round: 0 };
  }
  if (last.leaseLeftMs > 0) return { type: 'wait', waitingFor: 'TOOL', forMs: last.leaseLeftMs };

  const round = last.round + 1;
  if (tool.repeatable) {
    if (round < maxRounds) return { type: 'start', round };
    return finish(false, `The tool was cut off ${round} times in a row. Try another way.`);
  }
  if (approval?.round === round) return { type: 'start', round };
  return { type: 'ask', kind: 'UNKNOWN_OUTCOME', round };
}
