import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { SKILL_MODES, SKILL_ORIGINS } from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';
import { JsonScalar } from '../graphql/scalars.js';

export const SkillModeEnum = enumOf('SkillMode', SKILL_MODES);
const SkillOrigin = enumOf('SkillOrigin', SKILL_ORIGINS);

@ObjectType()
export class Skill {
  @Field() name!: string;
  @Field() description!: string;
  @Field({ description: 'When to use it.' }) trigger!: string;
  @Field(() => String, { nullable: true }) version?: string;
  @Field(() => SkillOrigin) origin!: string;
  @Field({ description: 'Of its contract, within its origin.' }) path!: string;
  @Field(() => SkillModeEnum, { nullable: true }) mode?: string;

  @Field(() => SkillOrigin, {
    nullable: true,
    description: 'Where the skill of the same name lies that this one hides.',
  })
  replaces?: string;

  @Field({ description: "Its input is the person's message." }) takesMessage!: boolean;

  @Field(() => JsonScalar, { nullable: true, description: 'The JSON Schema that a model fills.' })
  parameters?: object;

  @Field(() => String, { nullable: true, description: 'Why it is broken, and offered to no run.' })
  error?: string;
}

@ObjectType()
export class SkillFile {
  @Field() path!: string;
  @Field(() => Int) bytes!: number;

  @Field(() => String, {
    nullable: true,
    description: 'Null if it is binary or too large to edit.',
  })
  text?: string;
}

@ObjectType({ description: "The files of one of a workspace's own skills." })
export class SkillSource {
  @Field() name!: string;
  @Field(() => ID) revision!: string;
  @Field(() => [SkillFile], { description: 'Its contract first.' }) files!: SkillFile[];
}

@InputType()
export class SkillFileInput {
  @Field() path!: string;

  @Field(() => String, { nullable: true, description: 'Null removes the file.' })
  text?: string | null;
}

@ObjectType()
export class SkillTrial {
  @Field() ok!: boolean;
  @Field({ description: 'What a model would be told.' }) text!: string;

  @Field(() => String, { nullable: true, description: 'What its program printed.' })
  output?: string;

  @Field(() => Int) durationMs!: number;
}
