import { on } from 'node:events';
import { stat } from 'node:fs/promises';
import { CappedChild } from '@waggle/platform/children';
import { Unreadable } from '../formats/format.js';
import type { Segment } from '../search/postings.js';
import {
  LARGE_FILE_BYTES,
  type Order,
  type Parsed,
  type ParseOrder,
  type Report,
} from './messages.js';

export interface ParseJob {
  /** Its extension chooses the format. */
  name: string;
  /** Where to write the file's tables, if they are wanted. */
  tableFolder?: string;
  open(): Promise<AsyncIterable<Uint8Array>>;
  /** Where the same bytes lie on this machine, which spares sending them. */
  path?: string;
  /** The parser runs at most one segment ahead of this. */
  onSegment(segment: Segment): Promise<void> | void;
  onProgress?(progress: number): void;
}

/** The parser died for a reason that may not be the file's, so another try may work. */
export class ParserCrash extends Error {}

export class ParserProcess extends CappedChild {
  constructor(memoryMb: number) {
    super(new URL('./parser.entry.js', import.meta.url), memoryMb);
  }

  async parse(job: ParseJob, order: ParseOrder, signal: AbortSignal): Promise<Parsed> {
    this.spent = true;
    const options = { signal, close: ['exit'] };
    const reports = on(this.child, 'message', options) as AsyncIterable<[Report]>;
    const bytes = job.path ? (await stat(job.path)).size : await this.sendBytes(job, signal);
    await this.send({ kind: 'parse', path: job.path, ...order });

    for await (const [report] of reports) {
      signal.throwIfAborted();
      if (report.kind === 'crashed') throw new ParserCrash(report.reason);
      if (report.kind === 'done' || report.kind === 'unreadable') {
        this.spent = bytes > LARGE_FILE_BYTES;
        if (report.kind === 'done') return report.summary;
        throw new Unreadable(report.reason);
      }
      if (report.kind === 'segment') {
        await this.send({ kind: 'next' });
        await job.onSegment(report.segment);
      }
      job.onProgress?.(report.progress);
    }
    throw this.causeOfDeath();
  }

  /** Has it load what tables need, while it has nothing else to do. */
  prepare(): void {
    void this.send({ kind: 'prepare' });
  }

  private async sendBytes(job: ParseJob, signal: AbortSignal): Promise<number> {
    let bytes = 0;
    for await (const chunk of await job.open()) {
      if (signal.aborted || !this.child.connected) break;
      bytes += chunk.length;
      await this.send({ kind: 'bytes', chunk });
    }
    return bytes;
  }

  protected override send(order: Order): Promise<unknown> {
    return super.send(order);
  }

  private causeOfDeath(): Error {
    if (this.ranOutOfMemory) {
      return new Unreadable(
        `Reading the file takes more than ${this.memoryMb} MB of memory. Split it, or raise WAGGLE_PARSE_MEMORY_MB.`,
      );
    }
    return new ParserCrash(`The parser ended with ${this.howItEnded}.`);
  }
}
