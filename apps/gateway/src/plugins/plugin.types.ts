import { Field, ID, ObjectType } from '@nestjs/graphql';
import { DateTimeScalar } from '../graphql/scalars.js';
import { JobReach, McpServer } from '../mcp/mcp.types.js';

@ObjectType()
export class PluginSkill {
  @Field() name!: string;
  @Field(() => String, { nullable: true, description: 'Why it is broken.' }) error?: string;
}

@ObjectType()
export class PluginAgent {
  @Field() name!: string;
  @Field(() => ID) profileId!: string;
}

@ObjectType({ description: 'A part of a plugin that has no effect in Waggle.' })
export class UnusedPart {
  @Field() part!: string;
  @Field() reason!: string;
}

@ObjectType()
export class Plugin {
  @Field(() => ID) id!: string;
  @Field() name!: string;
  @Field(() => String, { nullable: true }) version!: string | null;
  @Field() description!: string;
  @Field() enabled!: boolean;
  @Field({ description: 'Of its files.' }) fingerprint!: string;
  @Field(() => DateTimeScalar, { description: 'Or last updated.' }) installedAt!: Date;
  @Field({ description: 'Whether the caller may change it.' }) manageable!: boolean;
  @Field(() => [PluginSkill]) skills!: PluginSkill[];
  @Field(() => [PluginAgent]) agents!: PluginAgent[];
  @Field(() => [McpServer]) servers!: McpServer[];
  @Field(() => [UnusedPart]) unused!: UnusedPart[];
  @Field(() => [JobReach], { description: 'Those granted `plugin:NAME`.' }) jobs!: JobReach[];
}
