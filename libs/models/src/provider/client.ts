import type { Readable } from 'node:stream';
import { messageOf } from '@waggle/contracts';
import { proxyDispatcher } from '@waggle/platform/outgoing';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { request, type Dispatcher } from 'undici';
import { ModelError } from '../model.js';
import type { Endpoint } from './endpoint.js';
import { ConnectionFault, Refusal } from './failures.js';

const LONGEST_ERROR_BYTES = 65_536;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const PLAIN_HEADERS = {
  accept: 'application/json',
  'content-type': 'application/json',
  'user-agent': 'Waggle',
};

/** A response whose body stays a Node stream, which costs far less CPU than a web stream. */
export class StreamedResponse extends Response {
  constructor(
    readonly stream: Readable,
    readonly contentType: string,
  ) {
    super(null);
  }
}

/** Keeps the whole body of an error, where the client would keep only its `error` field. */
class WholeErrorClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    json: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, json ?? { message: text }, undefined, headers);
  }
}

/** The `openai` client over undici, without retries or time-outs of its own. */
export class ProviderClient {
  private readonly openai: OpenAI;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly dispatcher: Dispatcher,
  ) {
    const { baseUrl, apiKey } = endpoint;
    this.openai = new WholeErrorClient({
      baseURL: baseUrl,
      // The client insists on a key. The null header keeps this one from being sent.
      apiKey: apiKey ?? 'none',
      defaultHeaders: apiKey ? undefined : { Authorization: null },
      adminAPIKey: null,
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      logLevel: 'off',
      fetch: (url, init) => this.fetch(url as string, init ?? {}),
    });
  }

  /** Resolves once the provider accepts. Rejects with a `Refusal` or a `ConnectionFault`. */
  async open(body: object, signal: AbortSignal): Promise<StreamedResponse> {
    try {
      const parameters = body as OpenAI.ChatCompletionCreateParamsStreaming;
      const call = this.openai.chat.completions.create(parameters, { signal });
      return (await call.asResponse()) as StreamedResponse;
    } catch (error) {
      if (error instanceof APIConnectionError) {
        throw new ConnectionFault('No connection', { cause: error.cause ?? error });
      }
      if (!(error instanceof APIError)) throw error;
      const { error: said, status, headers } = error as APIError;
      throw new Refusal(said, status, headers);
    }
  }

  /** The client adds OPENAI_CUSTOM_HEADERS and the like, which no other provider may see. */
  private headersFrom(given: Headers): Headers | Record<string, string> {
    const { fromEnvironment, apiKey } = this.endpoint;
    if (fromEnvironment) return given;
    return { ...PLAIN_HEADERS, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  }

  /** Follows no redirect, so the key goes to one address only. */
  private async fetch(url: string, init: RequestInit): Promise<Response> {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: this.dispatcher,
      method: 'POST',
      headers: this.headersFrom(init.headers as Headers),
      body: init.body as string,
      signal: init.signal,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
    if (statusCode < 300) return new StreamedResponse(body, String(headers['content-type']));

    const text = await readStart(body);
    return new Response(text || null, {
      status: Math.min(statusCode, 599),
      headers: headers as Record<string, string>,
    });
  }
}

export function proxyAgent(): Dispatcher {
  try {
    return proxyDispatcher();
  } catch (error) {
    throw new ModelError('permanent', messageOf(error));
  }
}

async function readStart(body: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LONGEST_ERROR_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}
