import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { WaggleError, type ToolRequest, type ToolResult } from '@waggle/contracts';
import { Bus, isDatabaseOutage, Log, repeat, Settings } from '@waggle/platform';
import { CANCELLED, Effects } from '@waggle/runs';
import { Toolbox } from '../toolbox.js';

interface AtWork {
  request: ToolRequest;
  controller: AbortController;
}

function isOutage(error: unknown): boolean {
  return isDatabaseOutage(error) || (error instanceof WaggleError && error.code === 'UNAVAILABLE');
}

/** Runs calls under their time limit, stops them with their run, and keeps their claims alive. */
@Injectable()
export class CallsAtWork implements OnModuleInit, OnModuleDestroy {
  private readonly running = new Set<AtWork>();
  /** From the claim until the result is stored. */
  private readonly claimed = new Map<ToolRequest, Promise<void>>();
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
      async () => this.stop(await this.effects.renew([...this.claimed.keys()])),
      (error) => this.log.warn('Could not renew the claims of tool calls', { error }),
    );
  }

  /** A claimed call that is cut off needs a person, so those at work get time to end. */
  async onModuleDestroy(): Promise<void> {
    this.closing = true;
    const patience = sleep(this.settings.WAGGLE_LEASE_MS, undefined, { ref: false });
    await Promise.race([Promise.all(this.claimed.values()), patience]);
    this.life.abort();
  }

  /** Throws only on an outage, which is neither the model's to mend nor the call's outcome. */
  async run(request: ToolRequest): Promise<ToolResult> {
    const controller = new AbortController();
    const atWork = { request, controller };
    const limit = this.settings.WAGGLE_TOOL_TIMEOUT_MS;
    const timer = setTimeout(() => controller.abort(`ran for over ${limit / 1000} s`), limit);
    const stopped = new Promise<ToolResult>((resolve) => {
      controller.signal.onabort = () => {
        const text = `The tool was stopped, as it ${controller.signal.reason}. It may have half run.`;
        resolve({ ok: false, text });
      };
    });

    this.running.add(atWork);
    try {
      const result = this.toolbox.run(request, request.tool, request.arguments, controller.signal);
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

  /** For a call that this process has just claimed. If no result is stored, the claim lapses. */
  runClaimed(request: ToolRequest): void {
    const began = performance.now();
    const settled = this.run(request)
      .then((result) =>
        this.effects.settle(request, { ...result, ms: Math.round(performance.now() - began) }),
      )
      .catch((error: unknown) => {
        this.log.error('A tool call has no stored result', { runId: request.runId, error });
      })
      .finally(() => this.claimed.delete(request));
    this.claimed.set(request, settled);
  }

  private stop(runIds: string[]): void {
    for (const { request, controller } of this.running) {
      if (runIds.includes(request.runId)) controller.abort('is no longer wanted');
    }
  }
}
