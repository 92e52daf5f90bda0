import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  ENGINE_DIALECTS,
  type EngineDialect,
  type EngineKind,
  type EngineRequest,
  type MockHit,
  type Refusal,
} from './engine-dialects.js';
import { LoopbackServer } from './loopback.js';

/** Results, or a failure in the engine's own shape. `raw` is the whole body instead. */
export type EngineReply =
  | MockHit[]
  | {
      status: number;
      message?: string;
      code?: string;
      headers?: Record<string, string>;
      raw?: string;
    };

export type EngineResponder = (query: string) => EngineReply | Promise<EngineReply>;

/** A search engine on loopback, as strict as the real one. Without a responder it finds nothing. */
export class MockEngine extends LoopbackServer {
  /** The queries that were accepted, in order. */
  readonly queries: string[] = [];
  /** Why other requests were refused. */
  readonly refusals: string[] = [];
  readonly key: string;
  private readonly dialect: EngineDialect;
  private arrivals: number[] = [];

  constructor(
    readonly kind: EngineKind,
    private responder?: EngineResponder,
  ) {
    super();
    this.dialect = ENGINE_DIALECTS[kind];
    this.key = this.dialect.key ?? '';
  }

  /** The settings that point Waggle at this server. */
  get env(): Record<string, string> {
    return this.dialect.env(this.url, this.key);
  }

  respondWith(responder: EngineResponder | undefined): void {
    this.responder = responder;
  }

  protected async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = '', url = '', headers } = incoming;
    const isJson = headers['content-type']?.startsWith('application/json');
    const body = (isJson ? await json(incoming) : {}) as EngineRequest['body'];
    const request = { method, url: new URL(url, this.url), body };
    const send = (status: number, text: string, more = {}) =>
      void response.writeHead(status, { 'content-type': 'application/json', ...more }).end(text);
    const error = (message = 'Failed', code?: string) =>
      JSON.stringify(this.dialect.error(message, code));

    const refusal = this.refusalOf(request, headers.authorization);
    if (refusal) {
      const [status, message, code] = refusal;
      this.refusals.push(message);
      return send(status, error(message, code));
    }
    const query = String(this.dialect.queryOf(request));
    this.queries.push(query);
    const reply = (await this.responder?.(query)) ?? [];
    if (Array.isArray(reply)) return send(200, JSON.stringify(this.dialect.answer(reply, request)));
    send(reply.status, reply.raw ?? error(reply.message, reply.code), reply.headers);
  }

  private refusalOf(request: EngineRequest, authorization = ''): Refusal | false | undefined {
    if (this.key && authorization !== `Bearer ${this.key}`) {
      return [401, `Unauthorized: invalid key ${authorization.slice(7)}`, 'InvalidApiKey'];
    }
    const complaint = this.dialect.complaint(request);
    if (complaint) return complaint;
    const query = this.dialect.queryOf(request);
    if (typeof query !== 'string' || !query.trim()) return [400, 'No query', 'InvalidParameter'];

    const now = performance.now();
    this.arrivals = this.arrivals.filter((time) => time > now - 1000);
    if (this.arrivals.length >= (this.dialect.perSecond ?? Infinity)) {
      return [429, 'Too many requests', 'Throttling.RateQuota'];
    }
    this.arrivals.push(now);
    return undefined;
  }
}

export function startMockEngine(kind: EngineKind, respond?: EngineResponder): Promise<MockEngine> {
  return new MockEngine(kind, respond).listen();
}
