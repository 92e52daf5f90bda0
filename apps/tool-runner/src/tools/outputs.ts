import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import {
  checked,
  DataBlock,
  MAX_BLOCKS,
  messageOf,
  type Block,
  type ToolResult,
  type ToolScope,
} from '@waggle/contracts';
import { Artifacts } from '@waggle/knowledge';
import { someOf } from './wording.js';

const BLOCK_FILE = '.block.json';
const MAX_BLOCK_BYTES = 2 ** 21;
const CHART =
  '{"type":"chart","kind":"bar","x":"a","y":["b"],"columns":["a","b"],"rows":[["c",1]]}';

async function blockIn(file: string): Promise<Block> {
  if ((await stat(file)).size > MAX_BLOCK_BYTES) throw new Error('It is larger than 2 MiB.');
  return checked(DataBlock, JSON.parse(await readFile(file, 'utf8')));
}

/** Shows the person what a program wrote: each file as a download, or as the block that it holds. */
@Injectable()
export class Outputs {
  constructor(private readonly artifacts: Artifacts) {}

  /** `written` are plain files, as paths within `folder`. */
  async addTo(
    result: ToolResult,
    scope: ToolScope,
    folder: string,
    written: string[],
  ): Promise<ToolResult> {
    const blocks: Block[] = [];
    const notes: string[] = [];
    for (const name of written.slice(0, MAX_BLOCKS)) {
      const file = join(folder, name);
      if (!name.endsWith(BLOCK_FILE)) {
        const made = { name, content: createReadStream(file), fileIds: result.fileIds };
        blocks.push(await this.artifacts.store(scope, made));
        continue;
      }
      await blockIn(file).then(
        (block) => blocks.push(block),
        (error: unknown) => notes.push(`${name} is not shown: ${messageOf(error)}`),
      );
    }
    if (notes.length > 0) notes.push(`A chart is like ${CHART}. A table needs no kind, x or y.`);
    if (blocks.length > 0) notes.unshift('The person is shown what it wrote, below your answer.');
    if (written.length > MAX_BLOCKS) {
      notes.push(
        `Past the limit of ${MAX_BLOCKS}, not shown: ${someOf(written.slice(MAX_BLOCKS))}.`,
      );
    }
    return { ...result, text: [result.text, ...notes].join(' '), blocks };
  }

  /**
   * A scratch folder is erased with the files that its conversation's downloads were made from. So
   * a program that wrote there and made no download leaves an empty one, which no one is shown.
   */
  async tieScratch({ blocks = [], fileIds = [] }: ToolResult, scope: ToolScope): Promise<void> {
    if (fileIds.length === 0 || blocks.some(({ type }) => type === 'file')) return;
    await this.artifacts.store(scope, { name: 'its output', content: Readable.from([]), fileIds });
  }
}
