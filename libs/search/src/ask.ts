import { quoteRefusal, retryAfterMs } from '@waggle/models';
import { causeOf, fetchThrough, proxyDispatcher, readUpTo } from '@waggle/platform/outgoing';
import { EngineFailure, type Connection, type Engine, type Hit } from './engines/engine.js';
import { engineOf } from './engines/index.js';

const USUAL_PAUSE_MS = 500;

export interface Question {
  query: string;
  count: number;
  maxBytes: number;
  signal: AbortSignal;
}

let dispatcher: ReturnType<typeof proxyDispatcher> | undefined;

function refusalOf(engine: Engine, response: Response, body: string, key?: string) {
  const { status, headers } = response;
  const said = [`HTTP ${status}`, quoteRefusal(body, key)].filter(Boolean).join(': ');
  const failure = (what: string, retryInMs?: number) =>
    new EngineFailure(`${what} (${said})`, retryInMs);

  const own = engine.explain?.(status, body);
  if (own) return failure(own);
  if (status === 429 || status >= 500) {
    const what = status === 429 ? 'is limiting the rate of calls' : 'failed';
    return failure(what, retryAfterMs(headers) ?? USUAL_PAUSE_MS);
  }
  if (status === 401 || status === 403) return failure('did not accept the key');
  return failure(status < 400 || status === 404 ? 'is not at this address' : 'refused the query');
}

/** One request to one engine. Throws an `EngineFailure`, which never holds the key. */
export async function ask(connection: Connection, question: Question): Promise<Hit[]> {
  const { kind, baseUrl, key, options } = connection;
  const { query, count, maxBytes, signal } = question;
  const engine = engineOf(kind);
  const { path, body } = engine.request(query, count, options);

  let response: Response;
  let bytes: Buffer | undefined;
  try {
    response = await fetchThrough((dispatcher ??= proxyDispatcher()))(baseUrl + path, {
      method: body ? 'POST' : 'GET',
      headers: {
        accept: 'application/json',
        'user-agent': 'Waggle',
        ...(body && { 'content-type': 'application/json' }),
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: body && JSON.stringify(body),
      // A query goes to the address that an admin entered, and nowhere else.
      redirect: 'manual',
      signal,
    });
    bytes = await readUpTo(response, maxBytes);
  } catch (error) {
    const said = quoteRefusal(causeOf(error), key);
    throw new EngineFailure(`could not be reached (${said})`, USUAL_PAUSE_MS);
  }

  if (!bytes) throw new EngineFailure(`sent more than ${maxBytes} bytes`);
  if (!response.ok) throw refusalOf(engine, response, bytes.toString(), key);
  try {
    return engine.hits(JSON.parse(bytes.toString()));
  } catch (error) {
    if (error instanceof EngineFailure) throw error;
    throw new EngineFailure('sent something other than search results: check its address');
  }
}
