import * as contracts from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';

export const RunMode = enumOf('RunMode', ['AUTO', 'CHAT', 'RESEARCH', 'PLAN']);
export const SearchMode = enumOf('SearchMode', ['OFF', 'AUTO', 'FORCE']);
export const SwarmMode = enumOf('SwarmMode', contracts.SwarmMode.options);
export const Outcome = enumOf('Outcome', ['HAPPENED', 'RUN_AGAIN', 'GIVE_UP']);
export const RunStatus = enumOf('RunStatus', [
  'QUEUED',
  'RUNNING',
  'WAITING',
  ...contracts.EndStatus.options,
]);
export const ApprovalStatus = enumOf('ApprovalStatus', ['PENDING', ...contracts.Decision.options]);
export const ApprovalKind = enumOf('ApprovalKind', contracts.ApprovalKind.options);
export const Risk = enumOf('Risk', contracts.Risk.options);
export const TaskStatus = enumOf('TaskStatus', contracts.TaskStatus.options);
export const Verdict = enumOf('Verdict', contracts.Verdict.options);
export const WaitReason = enumOf('WaitReason', contracts.WaitReason.options);
