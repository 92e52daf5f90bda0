import { Field, Float, ID, Int, ObjectType, registerEnumType } from '@nestjs/graphql';
import type { FileStatus as Status } from '@waggle/knowledge';
import { pageType } from '../runs/paging.js';

const FileStatus = {
  PROCESSING: 'processing',
  READY: 'ready',
  FAILED: 'failed',
} satisfies Record<string, Status>;
registerEnumType(FileStatus, { name: 'FileStatus' });

@ObjectType({ description: 'An upload.' })
export class File {
  @Field(() => ID)
  id!: string;

  @Field(() => String)
  name!: string;

  @Field(() => FileStatus)
  status!: Status;

  @Field(() => String, { nullable: true, description: 'Why it failed.' })
  error?: string;

  @Field(() => Int, { nullable: true })
  pageCount?: number;

  @Field(() => [Int], { description: 'Pages that are pictures, and so were not read.' })
  scannedPages!: number[];

  @Field(() => Float, { description: 'From 0 to 1.' })
  progress!: number;

  @Field(() => ID)
  workspaceId!: string;

  @Field(() => ID, { description: 'Who uploaded it.' })
  personId!: string;

  @Field(() => Int)
  bytes!: number;

  @Field(() => Int, { description: 'The length of its text, in UTF-16 units.' })
  charCount!: number;

  @Field(() => String, {
    nullable: true,
    description: 'Set while it is in the library. The versions of one document share it.',
  })
  libraryName?: string;

  @Field(() => Int)
  version!: number;
}

export const FilePage = pageType('FilePage', () => File);

@ObjectType()
export class Passage {
  @Field(() => ID, { nullable: true })
  fileId?: string;

  @Field(() => Int, { nullable: true, description: "Where it starts in that file's text." })
  start?: number;

  @Field(() => String)
  title!: string;

  @Field(() => String)
  text!: string;

  @Field(() => Int, { nullable: true })
  page?: number;

  @Field(() => String, { nullable: true })
  heading?: string;
}

@ObjectType({ description: 'A short stretch of a text, on one line.' })
export class Snippet {
  @Field(() => String)
  text!: string;

  @Field(() => [[Int]], { description: 'From and to, for each place where it matches the query.' })
  matches!: number[][];
}
