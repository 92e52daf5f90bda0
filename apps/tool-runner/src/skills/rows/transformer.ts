import { setImmediate as breathe } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Policies } from '@waggle/access';
import {
  WaggleError,
  type Block,
  type Excerpt,
  type ToolRequest,
  type ToolResult,
} from '@waggle/contracts';
import { findTable, identifier, TableQueries, type QueryOutcome } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { refusal, UNFINISHED, type RowField, type Skill } from '@waggle/skills';
import { QueryTable } from '../../tables/query-table.js';
import { excerptFrom, resultText } from '../../tables/results.js';
import { ScopeQueries, type Reach } from '../../tables/scope-queries.js';
import type { Occasion } from '../programs.js';
import { chooseTable } from './choose-table.js';
import { describeFaults } from './faults.js';
import { rowOf, shapeOf, type Shape } from './shape.js';

const QUERY_START = /^\s*(?:\(|--|\/\*|(?:select|with|from|values|pivot|unpivot)[\s(*"])/i;
const QUOTED = /^"((?:[^"]|"")+)"$/;
/** Rows are made and checked this many at a time, so that other calls go on meanwhile. */
const BATCH_ROWS = 5000;
const SAMPLE_ROWS = 3;

/** Rows for one field, with the record of how they were made. */
export interface Transformed {
  name: string;
  rows: unknown[];
  columns: string[];
  source: Excerpt;
  shown: Block;
}

/** Where rows come from: a table's name or a query, or else the person's message. */
export type Wish = { given: string } | { message: string; required: boolean };

/** Ends a call with a result, since what is wrong quotes files and must be deleted with them. */
export class Unfit extends Error {
  constructor(readonly result: ToolResult) {
    super(result.text);
  }
}

/** `from` can follow FROM. */
function sourceOf(given: string, { uploads }: Reach): { whole: string; from: string } {
  const text = given.trim();
  if (QUERY_START.test(text) && !findTable(uploads, text)) {
    const whole = text.replace(/(?<![\s;])[\s;]+$/, '');
    return { whole, from: `(\n${whole}\n)` };
  }
  const from = QUOTED.test(text) ? text : identifier(text);
  return { whole: `SELECT * FROM ${from}`, from };
}

/** Turns tables into the rows that a skill's schema asks for, by a query that it records. */
@Injectable()
export class Transformer {
  constructor(
    private readonly scopes: ScopeQueries,
    private readonly queries: TableQueries,
    private readonly queryTable: QueryTable,
    private readonly policies: Policies,
    private readonly settings: Settings,
  ) {}

  /** Nothing, if the field may be left out and there is no table for it. */
  async fill(
    { skill, call, signal }: Pick<Occasion, 'skill' | 'call' | 'signal'>,
    field: RowField,
    wish: Wish,
  ): Promise<Transformed | undefined> {
    const isOptional = 'message' in wish && !wish.required;
    if (!call || !(await this.mayQuery(call))) {
      if (isOptional) return undefined;
      throw refusal(
        call
          ? `This run may not use query_table, so ${field.name} cannot come from a table.`
          : `A trial sees no tables. Give ${field.name} as a JSON list, or try the skill in a conversation.`,
      );
    }
    const reach = await this.scopes.reach(call, signal);
    try {
      const given =
        'given' in wish ? wish.given : await chooseTable(field, wish.message, reach, isOptional);
      if (given !== undefined) return await this.transform(skill, field, given, reach, signal);
      if (isOptional) return undefined;
      throw refusal('It takes a table. Name one, or ask the user to attach one.');
    } catch (error) {
      if (!(error instanceof WaggleError) || error.code === 'UNAVAILABLE') throw error;
      const result = await this.queryTable.failure(error.message, reach, call);
      const text = `The skill was not run, for want of "${field.name}". ${result.text}`;
      throw new Unfit({ ...result, text });
    }
  }

  private async mayQuery(call: ToolRequest): Promise<boolean> {
    const authority = await this.policies.authority(call, call.warrant.grants);
    return authority.rule(['tool:query_table']).allowed;
  }

  private async transform(
    skill: Skill,
    field: RowField,
    given: string,
    reach: Reach,
    signal: AbortSignal,
  ): Promise<Transformed> {
    const { whole, from } = sourceOf(given, reach);
    const heading = await this.queries.run(`SELECT * FROM ${from} LIMIT 0`, reach.find, { signal });
    const shape = shapeOf(field, heading);
    const list = shape.columns.map(({ sql }) => sql).join(', ');
    const sql = shape.isUnchanged ? whole : `SELECT ${list} FROM ${from}`;
    const outcome = await this.whole(sql, shape, reach, signal);

    const source = excerptFrom(outcome.used, resultText(sql, outcome, SAMPLE_ROWS).text);
    const size = `${outcome.rowCount} × ${outcome.columns.length}`;
    const label = `${source.title.slice(0, 200)} → ${skill.name} (${size})`.toWellFormed();
    return {
      name: field.name,
      rows: await this.checkedRows(skill, shape, outcome, signal),
      columns: outcome.columns,
      source,
      shown: { type: 'steps', steps: [{ label, state: 'done', detail: sql }] },
    };
  }

  /** All rows or none: a skill that saw only some would give a wrong answer. */
  private async whole(sql: string, { field }: Shape, { find }: Reach, signal: AbortSignal) {
    const { WAGGLE_SKILL_ROWS: maxRows, WAGGLE_SKILL_ROWS_BYTES: maxBytes } = this.settings;
    const outcome = await this.queries.run(sql, find, { maxRows, maxBytes, signal });
    const { rows, rowCount, columns } = outcome;
    const mend = 'Filter or aggregate them, or select fewer columns.';
    if (rowCount > maxRows) {
      throw refusal(
        `The query gives ${rowCount} rows, and a skill takes ${maxRows} (WAGGLE_SKILL_ROWS). ${mend}`,
      );
    }
    const nameBytes =
      field.form === 'object' ? rowCount * Buffer.byteLength(columns.join('"":')) : 0;
    if (rows.length < rowCount || nameBytes > maxBytes) {
      throw refusal(
        `The query's ${rowCount} rows take more than ${maxBytes} bytes (WAGGLE_SKILL_ROWS_BYTES). ${mend}`,
      );
    }
    return outcome;
  }

  private async checkedRows(
    { input }: Skill,
    shape: Shape,
    outcome: QueryOutcome,
    signal: AbortSignal,
  ): Promise<unknown[]> {
    const { name } = shape.field;
    const rows: unknown[] = [];
    while (rows.length < outcome.rows.length) {
      const cells = outcome.rows.slice(rows.length, rows.length + BATCH_ROWS);
      const batch = cells.map((row) => rowOf(shape, row));
      const all =
        (await input?.faultsIn({ [name]: batch }, this.settings.WAGGLE_SKILL_CHECK_MS)) ?? [];
      if (all[0]?.keyword === UNFINISHED)
        throw refusal(`The rows are not used, since ${all[0].says}`);
      const faults = all
        .filter(({ path }) => path.length > 1 && path[0] === name)
        .map((fault) => ({ ...fault, path: fault.path.slice(1) }));
      if (faults.length > 0) throw refusal(describeFaults(shape, faults, batch, rows.length));
      rows.push(...batch);
      await breathe();
      signal.throwIfAborted();
    }
    return rows;
  }
}
