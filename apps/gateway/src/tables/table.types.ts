import { Field, Float, ID, InputType, Int, ObjectType, registerEnumType } from '@nestjs/graphql';
import type { Cell } from '@waggle/contracts';
import { NOTE_KINDS, type Choice, type NoteKind } from '@waggle/knowledge';
import { JsonScalar } from '../graphql/scalars.js';

const ColumnReading = {
  DAY_FIRST: 'DAY_FIRST',
  MONTH_FIRST: 'MONTH_FIRST',
  DECIMAL_POINT: 'DECIMAL_POINT',
  DECIMAL_COMMA: 'DECIMAL_COMMA',
} satisfies { [One in Choice]: One };
registerEnumType(ColumnReading, { name: 'ColumnReading' });

const TableNoteKind = Object.fromEntries(NOTE_KINDS.map((kind) => [kind, kind]));
registerEnumType(TableNoteKind, { name: 'TableNoteKind' });

@ObjectType({ description: 'One way to read an ambiguous column.' })
export class ColumnChoice {
  @Field(() => ColumnReading)
  reading!: Choice;

  @Field(() => String, { description: "What the example of the column's note becomes." })
  example!: string;
}

@ObjectType()
export class Column {
  @Field(() => String)
  name!: string;

  @Field(() => String, { description: 'As DuckDB names it.' })
  type!: string;

  @Field(() => Int)
  emptyCount!: number;

  @Field(() => JsonScalar, { nullable: true, description: 'Null for text.' })
  min!: Cell;

  @Field(() => JsonScalar, { nullable: true })
  max!: Cell;

  @Field(() => [ColumnChoice], { description: 'Empty unless the column can be read in two ways.' })
  choices!: ColumnChoice[];

  @Field(() => ColumnReading, { nullable: true })
  settled?: Choice;
}

@ObjectType({ description: 'Something that was set aside, changed or left open in reading.' })
export class TableNote {
  @Field(() => TableNoteKind)
  kind!: NoteKind;

  @Field(() => String, { description: 'In English, as a model is told.' })
  text!: string;

  @Field(() => Int)
  count!: number;

  @Field(() => String, { nullable: true })
  column?: string;

  @Field(() => Int, { nullable: true, description: "The example's row in the file, from 1." })
  line?: number;

  @Field(() => String, { nullable: true })
  example?: string;

  @Field(() => String, { nullable: true })
  readAs?: string;
}

@ObjectType()
export class Table {
  @Field(() => String, { description: 'What queries call it.' })
  name!: string;

  @Field(() => String, { nullable: true, description: 'Null for the only table of a file.' })
  sheet?: string;

  @Field(() => Int)
  rowCount!: number;

  @Field(() => [Column])
  columns!: Column[];

  @Field(() => [[JsonScalar]], { nullable: 'items', description: 'The first rows, cut short.' })
  sample!: Cell[][];

  @Field(() => [TableNote])
  notes!: TableNote[];
}

@ObjectType()
export class QueryResult {
  @Field(() => [String])
  columns!: string[];

  @Field(() => [String])
  types!: string[];

  @Field(() => [[JsonScalar]], {
    nullable: 'items',
    description: 'A number that JSON cannot hold exactly comes as text.',
  })
  rows!: Cell[][];

  @Field(() => Float, { description: 'More than rows holds, if a limit cut the result.' })
  rowCount!: number;
}

@InputType()
export class SettleColumnInput {
  @Field(() => ID)
  fileId!: string;

  @Field(() => String)
  table!: string;

  @Field(() => String)
  column!: string;

  @Field(() => ColumnReading)
  reading!: Choice;
}
