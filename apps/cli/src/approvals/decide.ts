import type { Api } from '../api/api.js';
import {
  DecideApprovalDocument,
  SettleOutcomeDocument,
  type DecidedFragment,
  type Outcome,
} from '../generated/graphql.js';

export type Decision = { reason?: string } & (
  { approve: boolean; allowForRun?: boolean } | { outcome: Outcome }
);

export async function decide(api: Api, id: string, decision: Decision): Promise<DecidedFragment> {
  return 'outcome' in decision
    ? (await api.once(SettleOutcomeDocument, { id, ...decision })).settleOutcome
    : (await api.once(DecideApprovalDocument, { id, ...decision })).decideApproval;
}
