import { CombinedGraphQLErrors, makeVar, type TypedDocumentNode } from '@apollo/client';
import { print, type GraphQLFormattedError } from 'graphql';
import { createClient } from 'graphql-ws';
import { signInIfNeeded } from './client.js';
import { codeOf } from './errors.js';

const PING_MS = 10_000;
const LONGEST_PAUSE_MS = 5_000;
const QUIET_FAILURES = 3;
const FINAL_CODES: unknown[] = ['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND', 'BAD_USER_INPUT'];

/** How many subscriptions have lost their connection and are trying again. */
export const interrupted = makeVar(0);

let pongTimer: ReturnType<typeof setTimeout> | undefined;
let connected = false;

const socket = createClient({
  url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
  // The client's own retries would subscribe with the first cursor again.
  retryAttempts: 0,
  lazyCloseTimeout: 30_000,
  keepAlive: PING_MS,
  connectionAckWaitTimeout: PING_MS,
  on: {
    connected: () => (connected = true),
    closed() {
      connected = false;
      clearTimeout(pongTimer);
    },
    ping(received) {
      if (!received) pongTimer = setTimeout(() => socket.terminate(), PING_MS);
    },
    pong: (received) => received && clearTimeout(pongTimer),
  },
});

interface Follower<Data, Variables> {
  /** Asked at each attempt, so that it can give the last cursor. */
  variables: () => Variables;
  onData: (data: Data) => void;
  isLast: (data: Data) => boolean;
  /** A final refusal, or a failure on the server that has lasted. Data may follow the latter. */
  onError: (error: Error) => void;
}

/** Subscribes until the last item or a final refusal, across lost connections. Returns how to stop. */
export function follow<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentNode<Data, Variables>,
  follower: Follower<Data, Variables>,
): () => void {
  let failures = 0;
  let lost = false;
  let stopped = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let unsubscribe: () => void;
  const unlisten = socket.on('connected', () => markLost(false));

  function markLost(now: boolean) {
    if (now !== lost) interrupted(interrupted() + (now ? 1 : -1));
    lost = now;
  }

  function stop() {
    stopped = true;
    clearTimeout(timer);
    markLost(false);
    unlisten();
    unsubscribe();
  }

  function retry() {
    if (stopped) return;
    markLost(true);
    clearTimeout(timer);
    timer = setTimeout(subscribe, Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS));
  }

  function fail(errors: readonly GraphQLFormattedError[]) {
    const error = new CombinedGraphQLErrors({ errors });
    if (!FINAL_CODES.includes(codeOf(error))) {
      if (failures >= QUIET_FAILURES) follower.onError(error);
      unsubscribe();
      return retry();
    }
    stop();
    signInIfNeeded(error);
    follower.onError(error);
  }

  function subscribe() {
    if (connected) markLost(false);
    unsubscribe = socket.subscribe<Data>(
      { query: print(document), variables: follower.variables() },
      {
        next({ data, errors }) {
          if (errors || !data) return fail(errors ?? []);
          failures = 0;
          follower.onData(data);
          if (follower.isLast(data)) stop();
        },
        error: (cause) => (Array.isArray(cause) ? fail(cause) : retry()),
        complete: retry,
      },
    );
  }

  subscribe();
  return stop;
}
