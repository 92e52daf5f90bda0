import { Field, ObjectType } from '@nestjs/graphql';
import { RunMode, SwarmMode } from '../runs/enums.js';

@ObjectType({ description: 'A message to try, as fields of `sendMessage`.' })
export class ExampleTask {
  @Field(() => String)
  text!: string;

  @Field(() => RunMode, { nullable: true })
  mode?: keyof typeof RunMode;

  @Field(() => SwarmMode, { nullable: true })
  swarm?: keyof typeof SwarmMode;
}
