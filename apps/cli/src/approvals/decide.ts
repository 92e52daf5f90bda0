import type { Api } from '../api/api.js';
import {
  DecideApprovalDocument,
  SettleOutcomeDocument,
  type Outcome,
} from '../generated/graphql.js';

export type Decision = { reason?: string } & (
  { approve: boolean; allowForRun?: boolean } | { outcome: Outcome }
);

/** Gives the id of the run that asked. */
export async function decide(api: Api, id: string, decision: Decision): Promise<string> {
  return 'outcome' in decision
    ? (await api.once(SettleOutcomeDocument, { id, ...decision })).settleOutcome.runId
    : (await api.once(DecideApprovalDocument, { id, ...decision })).decideApproval.runId;
}
