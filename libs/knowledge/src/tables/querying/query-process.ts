import { on } from 'node:events';
import { WaggleError } from '@waggle/contracts';
import { CappedChild } from '@waggle/platform/children';
import type { Order, Report } from './messages.js';

export class QueryProcess extends CappedChild {
  constructor(memoryMb: number) {
    super(new URL('./query.entry.js', import.meta.url), memoryMb);
  }

  /** Throws `BAD_USER_INPUT` for a fault of the query. */
  async ask<Result>(order: Order, signal: AbortSignal): Promise<Result> {
    this.spent = true;
    const reports = on(this.child, 'message', { signal, close: ['exit'] });
    await this.send(order);
    for await (const [report] of reports as AsyncIterable<[Report<Result>]>) {
      if ('result' in report) {
        this.spent = report.rssMb > this.memoryMb / 3;
        return report.result;
      }
      if (report.fault.startsWith('Out of Memory')) throw this.tooLarge();
      this.spent = false;
      throw new WaggleError('BAD_USER_INPUT', report.fault);
    }
    if (this.ranOutOfMemory) throw this.tooLarge();
    throw new WaggleError('CONFLICT', `The query's process ended with ${this.howItEnded}.`);
  }

  private tooLarge(): WaggleError {
    return new WaggleError(
      'BAD_USER_INPUT',
      `The query takes more than ${this.memoryMb} MB of memory. Narrow it, or raise WAGGLE_QUERY_MEMORY_MB.`,
    );
  }
}
