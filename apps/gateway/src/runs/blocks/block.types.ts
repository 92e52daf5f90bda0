import { createUnionType, Field, Float, ID, Int, ObjectType } from '@nestjs/graphql';
import * as contracts from '@waggle/contracts';
import { enumOf } from '../../graphql/enums.js';
import { JsonScalar } from '../../graphql/scalars.js';

const ChartKind = enumOf('ChartKind', contracts.ChartKind.options);
const StepState = enumOf('StepState', contracts.StepState.options);

@ObjectType({ isAbstract: true })
abstract class Titled {
  @Field(() => String, { nullable: true }) title?: string;
}

@ObjectType({ isAbstract: true })
abstract class Grid extends Titled {
  @Field(() => [String]) columns!: string[];

  @Field(() => JsonScalar, {
    description: 'A list of rows, of strings, numbers, booleans and null.',
  })
  rows!: unknown[][];
}

@ObjectType()
class TableBlock extends Grid {
  @Field(() => Int, {
    nullable: true,
    description: 'Of the whole, where `rows` is only its start.',
  })
  totalRows?: number;
}

@ObjectType()
class ChartBlock extends Grid {
  @Field(() => ChartKind) kind!: string;
  @Field() x!: string;
  @Field(() => [String], { description: 'One series each.' }) y!: string[];

  @Field(() => String, { nullable: true, description: 'The column that splits rows into series.' })
  series?: string;
}

@ObjectType()
class BlockStep {
  @Field() label!: string;
  @Field(() => StepState) state!: string;
  @Field(() => String, { nullable: true }) detail?: string;
}

@ObjectType()
class StepsBlock extends Titled {
  @Field(() => [BlockStep]) steps!: BlockStep[];
}

@ObjectType({ description: 'A download, at /api/artifacts/ID.' })
class FileBlock {
  @Field(() => ID) artifactId!: string;
  @Field() name!: string;
  @Field(() => Float) bytes!: number;
}

@ObjectType({ description: 'A block that went with the file that it was made from.' })
class DeletedBlock {
  @Field({ description: 'What it was: table, chart, steps or file.' }) was!: string;
}

export type ShownBlock = contracts.Block | ({ type: 'deleted' } & DeletedBlock);

const TYPES = {
  table: TableBlock,
  chart: ChartBlock,
  steps: StepsBlock,
  file: FileBlock,
  deleted: DeletedBlock,
};

export const Block = createUnionType({
  name: 'Block',
  description: 'Something that a tool shows in the answer.',
  types: () => Object.values(TYPES),
  resolveType: ({ type }: ShownBlock) => TYPES[type],
});
