import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageOf } from '@waggle/contracts';
import { DIALECTS, errorBody, outputCap, type DialectName } from './dialects.js';
import { ABSTAIN, isJudgeRequest } from './judge.js';
import { complaintAbout } from './rules.js';
import { sendStream, sendWhole } from './send.js';
import { promptTokens } from './tokens.js';
import type { ChatRequest, MockReply, Responder } from './types.js';

export interface MockProviderOptions {
  /** The default, `compatible`, has the rules that all providers share, and streams thinking. */
  dialect?: DialectName;
  /** `null` makes a server that needs no key, and refuses one. */
  apiKey?: string | null;
  /** Larger requests overflow. `env` does not tell Waggle this size. */
  contextTokens?: number;
  respond?: Responder;
  /** Answers the checks of citations, which use up no scripted reply. The default abstains. */
  judge?: Responder;
  /** False leaves `requests` empty, for long benchmarks. */
  record?: boolean;
}

const DEFAULT_KEY = 'sk-7Qm2Xv9LpR4tZc8NwB1yHd6KfJ3s';

/** A chat completions server on loopback, as strict as the provider whose dialect it speaks. */
export class MockProvider {
  /** Every body received, also those that were refused, but for the checks of citations. */
  readonly requests: ChatRequest[] = [];
  readonly judgeRequests: ChatRequest[] = [];
  /** Why requests were refused as invalid or too long. They use up no scripted reply. */
  readonly refusals: string[] = [];
  /** Replies that the client hung up on. */
  aborted = 0;
  url = '';

  private readonly dialect: DialectName;
  private readonly apiKey: string | null;
  private readonly replies: MockReply[] = [];
  private readonly faults: string[] = [];
  private responder?: Responder;
  private judge?: Responder;
  private closing = false;
  private readonly server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    this.serve(request, response).catch((error) => this.fail(response, messageOf(error)));
  });

  constructor(private readonly options: MockProviderOptions) {
    this.dialect = options.dialect ?? 'compatible';
    this.apiKey = options.apiKey === undefined ? DEFAULT_KEY : options.apiKey;
    this.responder = options.respond;
    this.judge = options.judge;
  }

  /** The settings that point Waggle at this server. */
  get env(): Record<string, string> {
    return {
      OPENAI_BASE_URL: this.url,
      OPENAI_API_KEY: this.apiKey ?? '',
      DEEPSEEK_BASE_URL: '',
      DEEPSEEK_API_KEY: '',
      WAGGLE_PROVIDER: this.dialect,
      WAGGLE_MODEL: DIALECTS[this.dialect].model,
    };
  }

  /** Queues replies, one for each request. They come before the responder. */
  script(...replies: MockReply[]): void {
    this.replies.push(...replies);
  }

  respondWith(responder: Responder | undefined): void {
    this.responder = responder;
  }

  judgeWith(judge: Responder | undefined): void {
    this.judge = judge;
  }

  async listen(): Promise<void> {
    await once(this.server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** Rejects if a request found no reply, or the responder threw. */
  async close(): Promise<void> {
    this.closing = true;
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
    const faults = this.faults.splice(0);
    if (faults.length > 0) throw new Error(`The mock provider failed:\n${faults.join('\n')}`);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    let cutHere = false;
    response.once('close', () => {
      if (!response.writableEnded && !cutHere && !this.closing) this.aborted++;
    });
    if (request.method !== 'POST' || request.url !== '/v1/chat/completions') {
      return sendWhole(response, { status: 404, message: 'Unknown URL' }, this.dialect);
    }
    const body = (await json(request).catch(() => ({}))) as ChatRequest;
    const log = isJudgeRequest(body) ? this.judgeRequests : this.requests;
    if (this.options.record !== false) log.push(body);

    const reply = this.checkKey(request) ?? this.checkBody(body) ?? (await this.nextReply(body));
    if (reply.status || reply.raw !== undefined) return sendWhole(response, reply, this.dialect);
    if (!body.stream) throw new Error('Only streamed replies are mocked.');
    await sendStream(response, reply, body, this.dialect, () => {
      cutHere = true;
      response.destroy();
    });
  }

  private checkKey({ headers }: IncomingMessage): MockReply | undefined {
    if (headers.authorization === (this.apiKey ? `Bearer ${this.apiKey}` : undefined)) return;
    const given = headers.authorization?.replace('Bearer ', '') ?? '';
    const echo = `${given.slice(0, 8)}${'*'.repeat(12)}${given.slice(-4)}`;
    return {
      status: 401,
      code: 'invalid_api_key',
      message: `Incorrect API key provided: ${echo}.`,
    };
  }

  private checkBody(body: ChatRequest): MockReply | undefined {
    const complaint = complaintAbout(body, this.dialect);
    const fields = complaint ? { message: complaint } : this.overflow(body);
    if (!fields) return undefined;
    this.refusals.push(complaint ?? 'overflow');
    return { status: 400, raw: errorBody(this.dialect, fields) };
  }

  private overflow(body: ChatRequest): object | undefined {
    const window = this.options.contextTokens;
    if (!window) return undefined;
    const reserved = this.dialect === 'deepseek' ? (outputCap(this.dialect, body) ?? 0) : 0;
    const tokens = promptTokens(body) + reserved;
    if (tokens <= window) return undefined;
    const fields = DIALECTS[this.dialect].overflow?.(tokens, window);
    if (!fields) this.faults.push(`${tokens} tokens were sent: old messages would be dropped.`);
    return fields;
  }

  private async nextReply(body: ChatRequest): Promise<MockReply> {
    if (isJudgeRequest(body)) return (this.judge ?? ABSTAIN)(body);
    const reply = this.replies.shift() ?? (await this.responder?.(body));
    if (reply) return reply;
    const last = JSON.stringify(body.messages.at(-1)).slice(0, 300);
    throw new Error(`No reply is scripted for the request that ends in ${last}`);
  }

  /** A 400, so that the client does not try again. */
  private fail(response: ServerResponse, message: string): void {
    this.faults.push(message);
    if (response.headersSent) response.destroy();
    else sendWhole(response, { status: 400, message }, this.dialect);
  }
}

export async function startMockProvider(options: MockProviderOptions = {}): Promise<MockProvider> {
  const provider = new MockProvider(options);
  await provider.listen();
  return provider;
}
