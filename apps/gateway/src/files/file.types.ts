import { Field, Float, ID, Int, ObjectType, registerEnumType } from '@nestjs/graphql';
import type { FileStatus as Status } from '@waggle/knowledge';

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
}

@ObjectType()
export class Passage {
  @Field(() => ID, { nullable: true })
  fileId?: string;

  @Field(() => String)
  title!: string;

  @Field(() => String)
  text!: string;

  @Field(() => Int, { nullable: true })
  page?: number;

  @Field(() => String, { nullable: true })
  heading?: string;
}
