import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import type * as contracts from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';
import { Risk } from '../runs/enums.js';

export const SecondPerson = enumOf('SecondPerson', ['NEVER', 'HIGH_RISK', 'ALWAYS']);
export const Origin = enumOf('Origin', ['BUILT_IN', 'CHANGED', 'OWN']);

function List(description: string): PropertyDecorator {
  return Field(() => [String], { defaultValue: [], description });
}

@ObjectType({ isAbstract: true })
@InputType()
export class PackInput {
  @Field() name!: string;
  @Field(() => String, { defaultValue: '' }) description!: string;

  @Field(() => Int, {
    defaultValue: 0,
    description: "Where packs grant the same name, the highest one's grant and approvers hold.",
  })
  priority!: number;

  @List('Packs that come with it.') requires!: string[];
  @List('Packs that no job may have together with it.') conflicts!: string[];
  @List('Rules such as tool:git_*, skill:NAME, mcp:SERVER, plugin:NAME or command:PACK/NAME.')
  allow!: string[];
  @List('The same. A deny beats every allow.') deny!: string[];
  @List('Ids of people who may approve its calls, beside the admins.') approvers!: string[];

  @Field(() => Boolean, { defaultValue: false, description: 'It grants nothing to members.' })
  adminsOnly!: boolean;
}

@ObjectType()
export class Pack extends PackInput {
  @Field(() => Origin) origin!: keyof typeof Origin;
}

@ObjectType({ isAbstract: true })
@InputType()
export class JobInput {
  @Field() name!: string;
  @Field(() => String, { defaultValue: '' }) description!: string;
  @List('The packs that it names.') packs!: string[];
}

@ObjectType()
export class PackRule {
  @Field() pack!: string;
  @Field() rule!: string;
}

@ObjectType({ description: 'What a job grants to a role. With any fault it grants nothing.' })
export class Manifest {
  @Field(() => [String], { description: 'With those that they need, highest priority first.' })
  packs!: string[];

  @Field(() => [PackRule]) allow!: PackRule[];
  @Field(() => [PackRule]) deny!: PackRule[];
  @Field(() => [String]) faults!: string[];
  @Field() hash!: string;
}

@ObjectType()
export class Job extends JobInput {
  @Field(() => Origin) origin!: keyof typeof Origin;
  @Field(() => Manifest) memberManifest!: Manifest;
  @Field(() => Manifest) adminManifest!: Manifest;
}

@ObjectType()
export class Capabilities {
  @Field(() => ID) workspaceId!: string;
  @Field(() => [Job]) jobs!: Job[];
  @Field(() => [Pack]) packs!: Pack[];

  @Field(() => SecondPerson, {
    description: 'For which calls the approver must be another person than the one who asks.',
  })
  secondPerson!: keyof typeof SecondPerson;
}

@ObjectType()
export class ToolRuling {
  @Field() name!: string;
  @Field(() => [String], { description: 'What rules can match it by.' }) names!: readonly string[];

  @Field(() => Risk, { nullable: true, description: 'Null if the workspace has no such tool.' })
  risk?: contracts.Risk;

  @Field() allowed!: boolean;
  @Field() reason!: string;
  @Field(() => PackRule, { nullable: true }) by?: PackRule;

  @Field(() => [ID], { description: 'Who may approve its calls. Empty where none is needed.' })
  approverIds!: string[];
}

@ObjectType({ description: 'What one agent may do for one person, and why.' })
export class ToolAccess {
  @Field(() => String, { nullable: true, description: 'Why the person may not use the agent.' })
  refusal?: string;

  @Field({ description: 'As runs and the audit log record it.' }) manifestHash!: string;
  @Field(() => [ToolRuling]) tools!: ToolRuling[];
}
