import type { ServerResponse } from 'node:http';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Settings } from '@waggle/platform';
import { locatedError, type ExecutionResult } from 'graphql';
import { Operations, type Results } from './operations.js';
import { Outbox } from './outbox.js';

const HEADERS = {
  'Content-Type': 'text/event-stream; charset=utf-8',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no', // Without it nginx holds events back.
};
const KEEP_ALIVE = ':\n\n';
const COMPLETE = 'event: complete\ndata:\n\n';

/**
 * GraphQL over server-sent events, in the "distinct connections" mode of graphql-sse. That
 * library's own server reads a subscription as fast as it can, however slow the client is.
 */
@Injectable()
export class EventStreams implements OnModuleDestroy {
  private readonly open = new Set<ServerResponse>();

  constructor(
    private readonly operations: Operations,
    private readonly settings: Settings,
  ) {}

  async serve(response: ServerResponse, outcome: ExecutionResult | Results): Promise<void> {
    response.writeHead(200, HEADERS);
    if (!(Symbol.asyncIterator in outcome)) response.end(this.event(outcome) + COMPLETE);
    else if (response.destroyed) await outcome.return();
    else await this.stream(response, outcome);
  }

  /** With no `complete`, clients know that they should connect again. */
  onModuleDestroy(): void {
    for (const response of this.open) response.destroy();
  }

  private async stream(response: ServerResponse, results: Results): Promise<void> {
    const outbox = new Outbox(
      { write: (text, sent) => response.write(text, sent), drop: () => response.destroy() },
      this.settings,
    );
    const keepAlive = () => void outbox.send(KEEP_ALIVE);
    const timer = setInterval(keepAlive, this.settings.WAGGLE_KEEP_ALIVE_MS);
    this.open.add(response);
    response.once('close', () => {
      this.open.delete(response);
      clearInterval(timer);
      outbox.close();
      void results.return();
    });

    keepAlive();
    try {
      for await (const result of results) await outbox.send(this.event(result));
    } catch (error) {
      await outbox.send(this.event({ errors: [locatedError(error, undefined)] }));
    }
    clearInterval(timer);
    void outbox.send(COMPLETE);
    response.end();
  }

  private event(result: ExecutionResult): string {
    return `event: next\ndata: ${JSON.stringify(this.operations.format(result))}\n\n`;
  }
}
