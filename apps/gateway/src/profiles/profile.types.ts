import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { enumOf } from '../graphql/enums.js';
import { pageType } from '../runs/paging.js';

const PromptMode = enumOf('PromptMode', ['APPEND', 'REPLACE']);

@ObjectType({ description: 'Each of the four texts can have 20,000 characters.' })
@InputType('ProfileContentInput')
export class ProfileContent {
  @Field() name!: string;
  @Field(() => String, { defaultValue: '' }) description!: string;
  @Field({ description: 'Decides its tools, and who may use it.' }) job!: string;

  @Field(() => String, { nullable: true, description: "Null for the instance's default." })
  model!: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "Names or patterns that narrow the job's skills. Null leaves them all.",
  })
  skills!: string[] | null;

  @Field(() => PromptMode, {
    defaultValue: 'APPEND',
    description: 'Whether the texts follow the base prompt, or take its place.',
  })
  promptMode!: keyof typeof PromptMode;

  @Field(() => String, { defaultValue: '', description: 'Who it is.' }) identity!: string;
  @Field(() => String, { defaultValue: '', description: 'Its values and tone.' }) soul!: string;
  @Field(() => String, { defaultValue: '', description: 'How it works.' }) agents!: string;
  @Field(() => String, { defaultValue: '', description: 'How it uses tools.' }) tools!: string;
}

@ObjectType()
export class ProfileVersion {
  @Field(() => Int) number!: number;
  @Field(() => ProfileContent) content!: ProfileContent;
  @Field({ description: 'SHA-256 of the content, in hex.' }) fingerprint!: string;
  @Field() publishedAt!: Date;
}

export const ProfileVersionPage = pageType('ProfileVersionPage', () => ProfileVersion);

@ObjectType({ description: 'An agent that admins have written.' })
export class Profile {
  @Field(() => ID) id!: string;
  @Field(() => ID) workspaceId!: string;
  @Field() archived!: boolean;
}

@ObjectType()
export class ProfileDraft {
  @Field(() => ProfileContent) content!: ProfileContent;
  @Field(() => Int, { description: 'Raised by each change.' }) revision!: number;
  @Field({ description: 'True unless it equals the latest version.' }) unpublished!: boolean;
}

@ObjectType()
export class ProfileDifference {
  @Field() field!: string;
  @Field({ description: 'The hunks of a unified diff.' }) patch!: string;
}

@ObjectType({ description: 'An agent that the caller can talk to.' })
export class Agent {
  @Field(() => ID, { nullable: true, description: 'Null for the built-in agent.' })
  profileId!: string | null;

  @Field() name!: string;
  @Field() description!: string;
  @Field() job!: string;
}
