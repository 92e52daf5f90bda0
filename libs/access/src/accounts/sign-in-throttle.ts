import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Queues, Settings } from '@waggle/platform';
import { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { digestOf } from '../tokens/secrets.js';

export interface Attempt {
  usernameKey: string;
  address: string;
  /** The proof of an earlier sign-in to this account, once verified. */
  device?: string;
}

type Counter = [limiter: RateLimiterRedis, key: string];

function tooMany(what: string, { msBeforeNext }: RateLimiterRes): WaggleError {
  const minutes = Math.max(1, Math.ceil(msBeforeNext / 60_000));
  return new WaggleError(
    'RATE_LIMITED',
    `Too many ${what}. Try again in ${minutes} ${minutes === 1 ? 'minute' : 'minutes'}.`,
  );
}

async function count(what: string, [limiter, key]: Counter): Promise<void> {
  await limiter.consume(key).catch((refusal: unknown) => {
    throw refusal instanceof RateLimiterRes ? tooMany(what, refusal) : refusal;
  });
}

/** Counts wrong passwords in Redis, for all replicas, and in this process while Redis is down. */
@Injectable()
export class SignInThrottle {
  private readonly narrow: RateLimiterRedis;
  private readonly wide: RateLimiterRedis;

  constructor(queues: Queues, settings: Settings) {
    const limiter = (points: number) => {
      const duration = Math.ceil(settings.WAGGLE_SIGN_IN_WINDOW_MS / 1000);
      const options = { keyPrefix: 'sign-in', points, duration };
      const insuranceLimiter = new RateLimiterMemory(options);
      return new RateLimiterRedis({ ...options, storeClient: queues.redis, insuranceLimiter });
    };
    this.narrow = limiter(settings.WAGGLE_SIGN_IN_FAILURES);
    this.wide = limiter(settings.WAGGLE_SIGN_IN_TOTAL_FAILURES);
  }

  check(attempt: Attempt, isRight: () => Promise<boolean>): Promise<boolean> {
    return this.guess('failed sign-ins', this.countersOf(attempt), isRight);
  }

  /** For someone who is signed in. Strangers' guesses do not count against them. */
  checkOwn(userId: string, isRight: () => Promise<boolean>): Promise<boolean> {
    return this.guess('wrong passwords', [[this.narrow, `own:${userId}`]], isRight);
  }

  countRegistration(address: string): Promise<void> {
    return count('registrations from this address', [this.narrow, `register:${address}`]);
  }

  /** Counts before it checks, so that guesses sent together cannot pass the limit. */
  private async guess(what: string, counters: Counter[], isRight: () => Promise<boolean>) {
    for (const counter of counters) await count(what, counter);
    const right = await isRight();
    if (right) await Promise.all(counters.map(([limiter, key]) => limiter.reward(key)));
    return right;
  }

  /**
   * A refused attempt does not reach the later counters, so one address cannot use up an account's
   * total. A known device has a counter to itself, which strangers cannot touch.
   */
  private countersOf({ usernameKey, address, device }: Attempt): Counter[] {
    if (device) return [[this.narrow, `device:${digestOf(device)}`]];
    // People type passwords into the username field, so that is not stored either.
    const account = digestOf(usernameKey);
    return [
      [this.narrow, `pair:${account}:${address}`],
      [this.wide, `address:${address}`],
      [this.wide, `account:${account}`],
    ];
  }
}
