import { messageOf } from '@waggle/contracts';
import { ModelError, type ModelErrorKind } from '../model.js';
import type { Endpoint } from './endpoint.js';
import { isObject, parseJson, type JsonObject } from './json.js';
import { redact } from './redact.js';

/** An error as a provider sent it: with an HTTP status, or inside a reply that began well. */
export class Refusal extends Error {
  constructor(
    readonly body: unknown,
    readonly status?: number,
    readonly headers?: Headers,
  ) {
    super('The provider refused the request.');
  }
}

/** The network failed, before or during a reply. */
export class ConnectionFault extends Error {}

const OVERFLOW =
  /maximum context length|exceeds the context window|context_length_exceeded|range of input length should be|prompt is too long|input token count|exceed_context_size_error|exceeds the available context size/i;
const WINDOW_SIZE =
  /(?:maximum context length is |input length should be \[\d+, ?|tokens > |tokens allowed \(|"n_ctx":)(\d+)/i;
const UNPAID = /insufficient_quota|arrearage|insufficient balance|credit balance is too low/i;
const BAD_KEY = /invalid_api_key|api key not valid|pass a valid api key/i;
const LONGEST_QUOTE = 400;

export function explainRefusal(refusal: Refusal, endpoint: Endpoint): ModelError {
  const error = errorIn(refusal.body);
  const evidence = JSON.stringify(error);
  const code = Number(error.code);
  const status = refusal.status ?? (code >= 400 && code < 600 ? code : undefined);
  const [kind, what, advice] = diagnose(status, evidence, endpoint);

  const said = quote(typeof error.message === 'string' ? error.message : evidence, endpoint);
  const cause = [status && `HTTP ${status}`, said].filter(Boolean).join(': ');
  const window = kind === 'overflow' ? Number(WINDOW_SIZE.exec(evidence)?.[1]) : 0;
  const message = `${endpoint.label} ${what} (${cause}). ${advice}`;
  return new ModelError(kind, message, {
    accepted: refusal.status === undefined && kind !== 'overflow',
    retryAfterMs: refusal.headers && retryAfterMs(refusal.headers),
    contextTokens: window || undefined,
  });
}

function diagnose(
  status: number | undefined,
  evidence: string,
  { places }: Endpoint,
): [ModelErrorKind, what: string, advice: string] {
  if (status === 402 || UNPAID.test(evidence)) {
    return ['permanent', 'says that the account has no credit', 'Top it up, then try again.'];
  }
  if (status === 429) return ['transient', 'is limiting the rate of calls', 'Try again shortly.'];
  if (status === 413 || OVERFLOW.test(evidence)) {
    const advice = `Set ${places.window} to the model's window, or send less.`;
    return ['overflow', 'found the request too long', advice];
  }
  if (status === 401 || BAD_KEY.test(evidence)) {
    return ['permanent', 'did not accept the key', `Check ${places.key}.`];
  }
  if (/enable-auto-tool-choice|--jinja|does not support tools/.test(evidence)) {
    const advice = 'Switch tool calls on in the server, or choose a model that has them.';
    return ['permanent', 'cannot call tools', advice];
  }
  if (!status || status === 408 || status === 409 || status >= 500) {
    return ['transient', 'failed', 'Try again later.'];
  }
  if (status < 400 || status === 404 || status === 405) {
    const advice = `Check ${places.modelAndAddress}.`;
    return ['permanent', 'has no such model or address', advice];
  }
  return ['permanent', 'refused the request', `Check ${places.all}.`];
}

export function explainFault(fault: ConnectionFault, endpoint: Endpoint, accepted: boolean) {
  const { label, places } = endpoint;
  const { cause } = fault;
  const code = isObject(cause) && typeof cause.code === 'string' ? cause.code : '';
  const said = quote(messageOf(cause) || code, endpoint);
  const message = accepted
    ? `${label} broke off its reply (${said}). Try again.`
    : `${label} could not be reached at ${new URL(endpoint.baseUrl).host} (${said}). ` +
      `Check that it is running, and ${places.address}.`;
  const untrusted = /CERT|SIGNATURE|ERR_SSL_WRONG_VERSION/.test(code);
  return new ModelError(untrusted ? 'permanent' : 'transient', message, { accepted });
}

/** The error may be wrapped in an array or under `error`, or be a bare string. */
function errorIn(body: unknown): JsonObject {
  if (Array.isArray(body)) return errorIn(body[0]);
  if (!isObject(body)) return { message: typeof body === 'string' ? body : '' };
  if (isObject(body.error)) return body.error;
  return { message: body.error ?? body.detail, ...body };
}

/** What another service's error body says, on one line and without the key. */
export function quoteRefusal(body: string, apiKey: string | undefined): string {
  const { message } = errorIn(parseJson(body) ?? body);
  const said = typeof message === 'string' ? message : errorIn(message).message;
  return quote(typeof said === 'string' && said ? said : body, { apiKey });
}

function quote(said: string, { apiKey }: Pick<Endpoint, 'apiKey'>): string {
  if (/^\s*<(!doctype|html)/i.test(said)) return 'a web page';
  const line = redact(said, apiKey)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line.replace(/\.$/, '');
}

export function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get('retry-after') || 'none';
  const readings = [
    Number(headers.get('retry-after-ms') || NaN),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
