import { Field, ID, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../../graphql/enums.js';
import { Approval } from '../approvals/approval.types.js';
import { SwarmMode } from '../enums.js';
import { pageType } from '../paging.js';
import { Run, Source, Usage } from '../run.types.js';

export const MailType = enumOf('MailType', contracts.MailType.options);

@ObjectType({ description: 'Mail between the agents of a mesh.' })
export class Envelope {
  @Field(() => MailType)
  type!: contracts.MailType;

  @Field(() => String)
  sender!: string;

  @Field(() => String)
  recipient!: string;

  @Field(() => String)
  payload!: string;

  /** Loaded only if they are asked for. */
  @Field(() => [Source], {
    description: "What the payload cites, under its numbers, which may not be the reader's.",
    middleware: [({ source: envelope }) => (envelope as Envelope).sources()],
  })
  sources!: () => Promise<Source[]>;
}

export const EnvelopePage = pageType('EnvelopePage', () => Envelope);

export function presentEnvelope(
  envelope: contracts.Envelope,
  loadSource: (ref: contracts.SourceRef) => Promise<Source>,
): Envelope {
  const { cites = [] } = envelope;
  return { ...envelope, sources: () => Promise.all(cites.map((ref) => loadSource(ref))) };
}

@ObjectType({ description: 'The mode, or the agents or their mail, may have changed.' })
export class SwarmChange {
  @Field(() => SwarmMode)
  mode!: contracts.SwarmMode;

  @Field(() => Int, { description: 'Sub-agents that the conversation has had.' })
  agentCount!: number;
}

@ObjectType({ description: 'An agent of a star or mesh, below the root.' })
export class SubAgent {
  @Field(() => String)
  path!: string;

  @Field(() => Boolean, { description: 'True for an agent of a mesh that has given up its slot.' })
  evicted!: boolean;

  @Field(() => Int)
  unreadMail!: number;

  @Field(() => Usage, { description: 'Of its own turns, without those of other agents.' })
  usage!: Usage;

  @Field(() => [Run], { description: 'Oldest first. The last gives its status.' })
  turns!: Run[];

  @Field(() => ID, { nullable: true, description: 'The root run that its latest turn is under.' })
  rootId?: string;

  @Field(() => [Approval], { description: 'Its own, without those of agents below it.' })
  pendingApprovals!: Approval[];
}
