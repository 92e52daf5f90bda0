import { setTimeout as sleep } from 'node:timers/promises';
import { ERROR_CODES, messageOf, WaggleError } from '@waggle/contracts';
import type { Address } from '../instance/data-folder.js';
import { progress } from '../output.js';

const RETRY_PAUSE_MS = 300;

/** The instance gave no answer, or said that it cannot answer now. */
export class Unreachable extends WaggleError {
  constructor(message: string) {
    super('UNAVAILABLE', message);
  }
}

export function refusal(code: string | undefined, message: string): WaggleError {
  if (code === 'UNAVAILABLE') return new Unreachable(message);
  return new WaggleError(ERROR_CODES.find((known) => known === code) ?? 'UNAVAILABLE', message);
}

export interface GraphqlFailure {
  message: string;
  extensions?: { code?: string };
}

interface FailureBody {
  error?: { code?: string; message?: string };
  errors?: GraphqlFailure[];
}

export interface Call extends Pick<RequestInit, 'body' | 'signal'> {
  headers?: Record<string, string>;
}

/** Authenticated HTTP to one instance, which may come back at another address after a restart. */
export class Transport {
  private address: Address | undefined;
  private url: string;
  private answered = false;
  private lostAt: number | undefined;

  constructor(
    address: Address,
    private readonly relocate: () => Address | undefined,
    private readonly patienceMs: number,
  ) {
    this.address = address;
    this.url = address.url;
  }

  /** One attempt: a POST if there is a body. `read` takes a successful response. */
  async send<Result>(
    path: string,
    call: Call,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    try {
      this.address ??= this.relocate();
      if (!this.address) throw new Error('it has stopped');
      this.url = this.address.url;
      const response = await fetch(this.url.replace(/\/+$/, '') + path, {
        ...call,
        method: call.body ? 'POST' : 'GET',
        headers: { ...call.headers, authorization: `Bearer ${this.address.token}` },
        redirect: 'error',
      });
      if (!response.ok) throw await this.failureOf(response);
      return await read(response);
    } catch (error) {
      throw call.signal?.aborted ? error : this.explained(error);
    }
  }

  explained(error: unknown): WaggleError {
    if (error instanceof WaggleError) return error;
    this.address = undefined;
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    const reason = error instanceof SyntaxError ? 'something else answers there' : messageOf(cause);
    return new Unreachable(`Cannot reach Waggle at ${this.url} (${reason || 'no connection'}).`);
  }

  /** Call it when the instance has given a good answer. */
  reached(): void {
    if (this.lostAt !== undefined) progress('Connected again.');
    this.answered = true;
    this.lostAt = undefined;
  }

  /** Pauses before another attempt, or throws `error` if that is of no use. */
  async outlast(error: unknown, signal?: AbortSignal): Promise<void> {
    if (!(error instanceof Unreachable) || !this.answered) throw error;
    if (this.lostAt === undefined) progress(`${error.message} Reconnecting.`);
    this.lostAt ??= Date.now();
    if (Date.now() - this.lostAt > this.patienceMs) throw error;
    await sleep(RETRY_PAUSE_MS, undefined, { signal });
  }

  private async failureOf(response: Response): Promise<WaggleError> {
    const body = (await response.json().catch(() => null)) as FailureBody | null;
    const [first] = body?.errors ?? [];
    if (first) return refusal(first.extensions?.code, first.message);
    if (body?.error?.message) return refusal(body.error.code, body.error.message);
    const code = response.status >= 500 ? 'UNAVAILABLE' : 'BAD_USER_INPUT';
    return refusal(code, `${this.url} answered HTTP ${response.status}, and not as Waggle does.`);
  }
}
