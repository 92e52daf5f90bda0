import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { DateTimeScalar, JsonScalar } from '../graphql/scalars.js';

@InputType({ description: 'An entry must match all that are given.' })
export class AuditFilter {
  @Field(() => String, { nullable: true, description: 'The username of who did it.' })
  person?: string | null;
  @Field(() => String, {
    nullable: true,
    description: 'Such as "member.joined", or just "member".',
  })
  action?: string | null;
  @Field(() => DateTimeScalar, { nullable: true }) since?: Date | null;
  @Field(() => DateTimeScalar, { nullable: true }) before?: Date | null;
  @Field(() => String, { nullable: true, description: 'A part of the subject.' })
  text?: string | null;
}

@ObjectType()
export class AuditEntry {
  @Field(() => Int, { description: 'Its number in its log, from 1.' }) seq!: number;
  @Field() at!: Date;
  @Field(() => ID, { nullable: true }) actorId!: string | null;
  @Field(() => String, { nullable: true, description: 'Their username at the time.' })
  actor!: string | null;
  @Field() action!: string;
  @Field() subject!: string;
  @Field(() => ID, { nullable: true }) conversationId!: string | null;
  @Field(() => JsonScalar) details!: unknown;
  @Field() hash!: string;
}

@ObjectType()
class AuditFault {
  @Field(() => Int, { description: 'The first entry that cannot be trusted.' }) seq!: number;
  @Field() message!: string;
}

@ObjectType()
export class AuditVerdict {
  @Field(() => ID, { description: "A workspace's id, or all zeros for the instance." })
  chain!: string;
  @Field(() => String, { nullable: true }) workspaceName?: string;
  @Field(() => Int, { description: 'How many are sound, from the first on.' }) entries!: number;
  @Field(() => String, {
    nullable: true,
    description: 'Keep it elsewhere, and pass it to a later check. Null if empty or faulty.',
  })
  head?: string;
  @Field(() => AuditFault, { nullable: true }) fault?: AuditFault;
}
