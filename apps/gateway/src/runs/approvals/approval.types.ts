import { Field, ID, ObjectType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import type { Approval as StoredApproval } from '@waggle/runs';
import { DateTimeScalar, JsonScalar } from '../../graphql/scalars.js';
import { ApprovalKind, ApprovalStatus, Risk } from '../enums.js';
import { pageType } from '../paging.js';

@ObjectType({ description: 'A question that a run waits on.' })
export class Approval {
  @Field(() => ID)
  id!: string;

  @Field(() => ID)
  runId!: string;

  @Field(() => ID)
  conversationId!: string;

  @Field(() => String, { description: 'The path of the agent that asks.' })
  agent!: string;

  @Field(() => ApprovalKind)
  kind!: contracts.ApprovalKind;

  @Field(() => ApprovalStatus)
  status!: contracts.ApprovalStatus;

  @Field(() => ID)
  callId!: string;

  @Field(() => String, { nullable: true })
  tool!: string;

  @Field(() => JsonScalar, { nullable: true, description: 'A decision holds for exactly these.' })
  arguments!: unknown;

  @Field(() => Risk)
  risk!: contracts.Risk;

  @Field(() => String, { nullable: true, description: 'A unified diff, or plain text.' })
  preview?: string;

  @Field(() => String, { nullable: true, description: 'Given with the decision.' })
  reason?: string | null;

  @Field(() => DateTimeScalar)
  expiresAt!: Date;
}

export const ApprovalPage = pageType('ApprovalPage', () => Approval);

export function callIdOf(runId: string, key: string): string {
  return `${runId}:${key}`;
}

type Asked = Omit<StoredApproval, 'workspaceId' | 'personId' | 'rootId'>;

/** A run validates arguments before it asks, but an imported file may hold any text. */
function argumentsOf({ arguments: written }: Asked): unknown {
  try {
    return JSON.parse(written.trim() || '{}');
  } catch {
    return written;
  }
}

export function presentApproval(approval: Asked): Approval {
  return {
    ...approval,
    callId: callIdOf(approval.runId, approval.key),
    arguments: argumentsOf(approval),
    expiresAt: new Date(approval.expiresAt),
  };
}
