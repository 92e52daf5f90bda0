import { Block, filesOf, type Excerpt } from '@waggle/contracts';
import { sourceOf, type Source } from '../sources/sources.js';

/**
 * A block is stored like a source that has no number. So it is copied into forks and exports with
 * the sources, and is deleted with any file that its tool's result came from.
 */
export function blockSource(block: Block, origin?: Excerpt, fileIds?: string[]): Source {
  const text = JSON.stringify(block);
  return sourceOf({ title: block.type, text, fileIds: filesOf(origin, { fileIds }) });
}

/** Nothing once it has been deleted, or if an imported file held something else. */
export function readBlock(text: string | undefined): Block | undefined {
  try {
    return Block.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}
