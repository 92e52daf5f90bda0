import { setTimeout as sleep } from 'node:timers/promises';
import {
  Injectable,
  type BeforeApplicationShutdown,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { WaggleError, type ToolRequest, type ToolResult } from '@waggle/contracts';
import { Bus, isDatabaseOutage, Log, repeat, Settings } from '@waggle/platform';
import { CANCELLED, Effects, type Admission } from '@waggle/runs';
import type { Offer } from '../offer.js';
import { Toolbox } from '../toolbox.js';

interface AtWork {
  request: ToolRequest;
  controller: AbortController;
}

interface UnderWay {
  began: number;
  result: Promise<ToolResult>;
}

function isOutage(error: unknown): boolean {
  return isDatabaseOutage(error) || (error instanceof WaggleError && error.code === 'UNAVAILABLE');
}

/** Runs calls under their time limit, stops them with their run, and keeps their claims alive. */
@Injectable()
export class CallsAtWork implements OnModuleInit, OnModuleDestroy, BeforeApplicationShutdown {
  private readonly running = new Set<AtWork>();
  /** From the claim until the result is stored. */
  private readonly claimed = new Set<ToolRequest>();
  /** The same, and claims that are still being asked for. */
  private readonly unsettled = new Set<Promise<void>>();
  private readonly life = new AbortController();
  closing = false;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly effects: Effects,
    private readonly bus: Bus,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.bus.subscribe<string[]>(CANCELLED, (runIds) => this.stop(runIds));
    void repeat(
      this.settings.WAGGLE_LEASE_MS / 4,
      this.life.signal,
      async () => this.stop(await this.effects.renew([...this.claimed])),
      (error) => this.log.warn('Could not renew the claims of tool calls', { error }),
    );
  }

  onModuleDestroy(): void {
    this.closing = true;
  }

  /**
   * A claimed call that is cut off needs a person, so those at work get time to end. This comes
   * after a router in the same process has handed its runs over.
   */
  async beforeApplicationShutdown(): Promise<void> {
    const patience = sleep(this.settings.WAGGLE_LEASE_MS, undefined, { ref: false });
    await Promise.race([Promise.all(this.unsettled), patience]);
    this.life.abort();
  }

  /** Starts the call if this request wins its claim, unless it is `underWay` already. */
  claim(request: ToolRequest, offer: Offer, underWay?: UnderWay): Promise<Admission> {
    const admission = this.effects.claim(request, offer.listing);
    const settled = admission
      .then(async (answer) => {
        if (answer === 'started')
          await this.keep(request, offer, underWay ?? this.begin(request, offer));
      })
      .catch((error: unknown) => {
        this.log.error('A tool call has no stored result', { runId: request.runId, error });
      })
      .finally(() => this.unsettled.delete(settled));
    this.unsettled.add(settled);
    return admission;
  }

  begin(request: ToolRequest, offer: Offer): UnderWay {
    return { began: performance.now(), result: this.run(request, offer) };
  }

  /** Throws only on an outage, which is neither the model's to mend nor the call's outcome. */
  private async run(request: ToolRequest, offer: Offer): Promise<ToolResult> {
    const controller = new AbortController();
    const atWork = { request, controller };
    const limit = this.settings.WAGGLE_TOOL_TIMEOUT_MS + (offer.extraMs ?? 0);
    const timer = setTimeout(() => controller.abort(`ran for over ${limit / 1000} s`), limit);
    const stopped = new Promise<ToolResult>((resolve) => {
      controller.signal.onabort = () => {
        const text = `The tool was stopped, as it ${controller.signal.reason}. It may have half run.`;
        resolve({ ok: false, text });
      };
    });

    this.running.add(atWork);
    try {
      const result = this.toolbox.run(offer, request, controller.signal);
      return await Promise.race([stopped, result]);
    } catch (error) {
      if (isOutage(error)) throw error;
      this.log.error('A tool failed', { runId: request.runId, tool: request.tool, error });
      return { ok: false, text: "The tool failed unexpectedly; the tool-runner's log says why." };
    } finally {
      clearTimeout(timer);
      this.running.delete(atWork);
    }
  }

  /** If no result is stored, the claim lapses. */
  private async keep(
    request: ToolRequest,
    offer: Offer,
    { began, result }: UnderWay,
  ): Promise<void> {
    this.claimed.add(request);
    try {
      const outcome = await result;
      await this.effects.settle(request, offer.listing, {
        ...outcome,
        ms: Math.round(performance.now() - began),
      });
    } finally {
      this.claimed.delete(request);
    }
  }

  private stop(runIds: string[]): void {
    for (const { request, controller } of this.running) {
      if (runIds.includes(request.runId)) controller.abort('is no longer wanted');
    }
  }
}
