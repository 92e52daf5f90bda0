import { Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../graphql/enums.js';
import { Risk } from '../runs/enums.js';

const FileChange = enumOf('FileChange', contracts.FILE_CHANGES);

@ObjectType()
export class AttachedFolder {
  @Field(() => ID) id!: string;
  @Field({ description: 'Starts the paths of its files.' }) name!: string;
  @Field({ description: 'With every link resolved.' }) path!: string;
  @Field() repository!: boolean;
  @Field(() => String, { nullable: true, description: 'Why it cannot be used now.' })
  fault?: string | null;
}

@ObjectType({ isAbstract: true })
@InputType('CommandInput')
export class CommandInput {
  @Field({ description: 'Agents call it as cmd_NAME.' }) name!: string;
  @Field({ description: 'Tells a model when to use it.' }) description!: string;
  @Field({ description: 'Run by /bin/sh.' }) command!: string;
  @Field(() => Risk, { description: 'Any but READ.' }) risk!: contracts.Risk;
  @Field({ description: 'The pack that grants it.' }) capability!: string;
  @Field(() => ID, { nullable: true, description: 'Without one it starts in an empty folder.' })
  folderId?: string | null;
  @Field(() => Boolean, { defaultValue: false }) network!: boolean;
  @Field(() => Boolean, {
    defaultValue: false,
    description: 'It may run unconfined where bubblewrap does not work.',
  })
  trusted!: boolean;
  @Field(() => Int, { defaultValue: 300 }) timeoutSeconds!: number;
}

@ObjectType()
export class RegisteredCommand extends CommandInput {
  @Field(() => ID) id!: string;
  @Field(() => [String], { description: 'Their values are never returned.' })
  secretNames!: string[];
}

@InputType()
export class CommandSecretInput {
  @Field({ description: 'Of the environment variable.' }) name!: string;
  @Field(() => String, {
    nullable: true,
    description: 'Left out, the stored value stays, if only the description or time has changed.',
  })
  value?: string | null;
}

@ObjectType({ description: "A workspace's attached folders and registered commands." })
export class FolderSetup {
  @Field(() => [String], { description: 'Folders can be attached only from under these.' })
  roots!: string[];
  @Field(() => [AttachedFolder]) folders!: AttachedFolder[];
  @Field(() => [RegisteredCommand]) commands!: RegisteredCommand[];
  @Field(() => [String], { description: 'The packs that a command can belong to.' })
  capabilities!: string[];
  @Field(() => String, { nullable: true, description: 'While set, only trusted commands run.' })
  bubblewrapFault!: string | null;
}

@ObjectType()
export class ChangedFile {
  @Field() path!: string;
  @Field(() => FileChange) change!: contracts.ChangedFile['change'];
  @Field({ description: 'It holds a private key, so the patch leaves it out.' }) withheld!: boolean;
}

@ObjectType({ description: "A conversation's own copy of a repository." })
export class Worktree {
  @Field({ description: "The repository's name in the workspace." }) folderName!: string;
  @Field() branch!: string;
  @Field({ description: 'The commit that it started from.' }) origin!: string;
  @Field(() => Int) commits!: number;
  @Field(() => [ChangedFile], { description: 'Since it started, committed or not.' })
  files!: ChangedFile[];
  @Field({ description: 'Those changes, for `git apply`.' }) patchUrl!: string;
}
