import { z } from 'zod';

export const MAX_TABLE_ROWS = 1000;
export const MAX_CHART_ROWS = 10_000;
export const MAX_BLOCK_COLUMNS = 200;
/** For one tool call. */
export const MAX_BLOCKS = 20;

const label = z.string().max(500);
const title = label.optional();

export const Cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.infer<typeof Cell>;

function grid(maxRows: number) {
  return {
    title,
    columns: z.array(label).min(1).max(MAX_BLOCK_COLUMNS),
    rows: z.array(z.array(Cell)).max(maxRows),
  };
}

function isRectangular({ columns, rows }: { columns: string[]; rows: unknown[][] }): boolean {
  return rows.every((row) => row.length === columns.length);
}
const RECTANGULAR = 'each row needs one cell for each column';

export const TableBlock = z
  .object({
    type: z.literal('table'),
    ...grid(MAX_TABLE_ROWS),
    /** Of the whole, where `rows` is only its start. */
    totalRows: z.int32().min(0).optional(),
  })
  .refine(isRectangular, RECTANGULAR);

export const ChartKind = z.enum(['bar', 'line', 'area', 'point']);

/** Data and a few choices, never a specification: so a chart can load and run nothing. */
export const ChartBlock = z
  .object({
    type: z.literal('chart'),
    ...grid(MAX_CHART_ROWS),
    kind: ChartKind,
    x: label,
    /** One series each. */
    y: z.array(label).min(1).max(20),
    /** The column whose values split the rows into series. */
    series: label.optional(),
  })
  .refine(isRectangular, RECTANGULAR)
  .refine(
    ({ columns, x, y, series = x }) => [x, series, ...y].every((name) => columns.includes(name)),
    'x, y and series must name columns',
  );

export const StepState = z.enum(['pending', 'done', 'failed']);

export const StepsBlock = z.object({
  type: z.literal('steps'),
  title,
  steps: z
    .array(z.object({ label, state: StepState.default('done'), detail: z.string().optional() }))
    .min(1)
    .max(200),
});

/** Only Waggle makes these, from an artifact that it has stored. */
export const FileBlock = z.object({
  type: z.literal('file'),
  artifactId: z.uuid(),
  name: label,
  bytes: z.int().min(0),
});
export type FileBlock = z.infer<typeof FileBlock>;

/** What a script or a program may emit. */
export const DataBlock = z.discriminatedUnion('type', [TableBlock, ChartBlock, StepsBlock]);
export type DataBlock = z.infer<typeof DataBlock>;

/** Something that a tool shows the person, in the answer. The model does not see its content. */
export const Block = z.discriminatedUnion('type', [...DataBlock.options, FileBlock]);
export type Block = z.infer<typeof Block>;
