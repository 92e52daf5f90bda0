import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Queues, Settings } from '@waggle/platform';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { EngineFailure, type Engine } from './engines/engine.js';

/** Counts requests to each engine in Redis, for all replicas, and here while Redis is down. */
@Injectable()
export class EngineRates {
  private readonly limiters = new Map<Engine, RateLimiterRedis>();

  constructor(
    private readonly queues: Queues,
    private readonly settings: Settings,
  ) {}

  /** Waits for a turn, and fails at once if none can come before the deadline. */
  async take(engine: Engine, deadline: number, signal: AbortSignal): Promise<void> {
    for (;;) {
      try {
        await this.limiterOf(engine).consume(engine.kind);
        return;
      } catch (refusal) {
        if (!(refusal instanceof RateLimiterRes)) throw refusal;
        if (Date.now() + refusal.msBeforeNext >= deadline) {
          const seconds = Math.ceil(refusal.msBeforeNext / 1000);
          throw new EngineFailure(`is at its rate limit for ${seconds} s (WAGGLE_SEARCH_RATES)`);
        }
        await sleep(refusal.msBeforeNext + 1, undefined, { signal });
      }
    }
  }

  private limiterOf(engine: Engine): RateLimiterRedis {
    let limiter = this.limiters.get(engine);
    if (!limiter) {
      const set = this.settings.WAGGLE_SEARCH_RATES?.find(({ kind }) => kind === engine.kind);
      const { requests: points, seconds: duration } = set ?? engine.rate;
      const options = { keyPrefix: 'search', points, duration };
      const insuranceLimiter = new RateLimiterMemory(options);
      limiter = new RateLimiterRedis({
        ...options,
        storeClient: this.queues.redis,
        insuranceLimiter,
      });
      this.limiters.set(engine, limiter);
    }
    return limiter;
  }
}
