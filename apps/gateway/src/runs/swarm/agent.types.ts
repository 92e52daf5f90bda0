import { Field, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../../graphql/enums.js';
import { Run, Usage } from '../run.types.js';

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
}
