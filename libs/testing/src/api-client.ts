import { createClient, type Client } from 'graphql-ws';
import WebSocket from 'ws';

type Variables = Record<string, unknown>;

interface Fault {
  message: string;
  extensions?: { code?: unknown };
}

interface Result<Data> {
  data?: Data | null;
  errors?: readonly Fault[];
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: unknown,
    readonly status?: number,
  ) {
    super(message);
    this.name = 'ApiError';
  }
}

function dataOf<Data>({ data, errors: [fault] = [] }: Result<Data>, status?: number): Data {
  if (fault) throw new ApiError(fault.message, fault.extensions?.code, status);
  return data as Data;
}

/** graphql-ws fails with the operation's errors, or with an event of the socket. */
function subscriptionFailure(failure: unknown): unknown {
  const { message, reason, code, extensions } = (
    Array.isArray(failure) ? failure[0] : failure
  ) as Fault & {
    reason?: string;
    code?: unknown;
  };
  return new ApiError(message || reason || 'The socket closed.', extensions?.code ?? code);
}

/** Waggle's public API, as a program outside it would use it. It never retries. */
export class ApiClient {
  private socket?: Client;

  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  /** The data of a query or mutation. Its first error is thrown, as an `ApiError`. */
  async query<Data = Variables>(query: string, variables?: Variables): Promise<Data> {
    const body = JSON.stringify({ query, variables });
    return dataOf(
      await this.request('POST', '/graphql', body, { 'content-type': 'application/json' }),
    );
  }

  /** The data of each result. It subscribes at once, and keeps results until they are read. */
  subscribe<Data = Variables>(query: string, variables?: Variables): AsyncIterableIterator<Data> {
    this.socket ??= createClient({
      url: `${this.url.replace(/^http/, 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: this.authorization(),
      lazyCloseTimeout: 1000,
      retryAttempts: 0,
    });
    const results = this.socket.iterate<Data>({ query, variables });
    const subscription: AsyncIterableIterator<Data> = {
      async next() {
        const step = await results.next().catch((failure: unknown) => {
          throw subscriptionFailure(failure);
        });
        return step.done ? { done: true, value: undefined } : { value: dataOf(step.value) };
      },
      async return() {
        await results.return?.();
        return { done: true, value: undefined };
      },
      [Symbol.asyncIterator]: () => subscription,
    };
    return subscription;
  }

  /** Gives the file's id. */
  async upload(workspaceId: string, name: string, bytes: Uint8Array | string): Promise<string> {
    const form = new FormData();
    form.set('file', new Blob([bytes]), name);
    return (
      await this.request<{ id: string }>('POST', `/api/workspaces/${workspaceId}/files`, form)
    ).id;
  }

  /** The JSON reply of any route. A failure is thrown, as an `ApiError`. */
  async request<Reply>(
    method: string,
    path: string,
    body?: string | FormData,
    headers = {},
  ): Promise<Reply> {
    const response = await fetch(this.url + path, {
      method,
      headers: { ...headers, ...this.authorization() },
      body,
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    const reply = (isJson ? JSON.parse(text) : {}) as Result<unknown> & {
      error?: { code: string; message: string };
    };
    if (response.ok) return reply as Reply;
    dataOf(reply, response.status);
    throw new ApiError(reply.error?.message ?? text, reply.error?.code, response.status);
  }

  async close(): Promise<void> {
    const { socket } = this;
    this.socket = undefined;
    // It rejects if the connection was never made, which its subscriptions have been told.
    await Promise.resolve(socket?.dispose()).catch(() => undefined);
  }

  private authorization(): Record<string, string> {
    return this.token ? { authorization: `Bearer ${this.token}` } : {};
  }
}
