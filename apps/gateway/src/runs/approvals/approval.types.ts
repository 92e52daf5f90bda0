import { Field, ID, ObjectType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import { APPROVAL_REASON } from '@waggle/contracts';
import type { Approval as StoredApproval } from '@waggle/runs';
import { DateTimeScalar, JsonScalar } from '../../graphql/scalars.js';
import { ApprovalKind, ApprovalStatus, Risk } from '../enums.js';
import { pageType } from '../paging.js';

@ObjectType({ description: 'A question that a run waits on.' })
export class Approval {
  @Field(() => ID)
  id!: string;

  @Field(() => ID)
  workspaceId!: string;

  @Field(() => ID, { description: 'Whose run asks.' })
  personId!: string;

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

  @Field(() => String, {
    nullable: true,
    description: 'Why the agent says that it needs the call.',
  })
  statedReason?: string;

  @Field(() => String, { nullable: true, description: "The name of the agent's profile." })
  profile?: string;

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

type Asked = Omit<StoredApproval, 'rootId'>;
export type PresentedApproval = Approval & Pick<Asked, 'names' | 'warrant'>;

/** A run validates arguments before it asks, but an imported file may hold any text. */
function argumentsOf({ arguments: written }: Asked): Pick<Approval, 'arguments' | 'statedReason'> {
  try {
    const all = JSON.parse(written.trim() || '{}') as Record<string, unknown>;
    const { [APPROVAL_REASON]: reason, ...given } = all;
    return { arguments: given, statedReason: typeof reason === 'string' ? reason : undefined };
  } catch {
    return { arguments: written };
  }
}

export function presentApproval(approval: Asked): PresentedApproval {
  return {
    ...approval,
    callId: callIdOf(approval.runId, approval.key),
    ...argumentsOf(approval),
    profile: approval.warrant.profile?.name,
    expiresAt: new Date(approval.expiresAt),
  };
}
