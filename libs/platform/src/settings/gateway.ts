import { z } from 'zod';
import { flag, milliseconds, url, whole } from './setting.js';

const MIB = 2 ** 20;
const DAY_MS = 86_400_000;

const origin = () => url('http', 'https').transform((value) => new URL(value).origin);

export const gatewaySettings = {
  WAGGLE_ADMIN_TOKEN: z
    .string()
    .regex(/^[ -~]{8,}$/, { error: 'at least 8 characters, all of them printable ASCII' })
    .optional()
    .describe('For unattended set-up: an API token of the first admin, who is created if missing.'),
  WAGGLE_PUBLIC_URL: origin()
    .optional()
    .describe('The address that people open in a browser, when a reverse proxy stands in front.'),
  WAGGLE_PROXY_HOPS: whole(0, 10)
    .default(0)
    .describe('How many reverse proxies in front of the gateway add to X-Forwarded-For.'),
  WAGGLE_CORS_ORIGINS: z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(origin()))
    .optional()
    .describe('Other web origins that may call the API with a token, separated by commas.'),
  WAGGLE_SESSION_TTL_MS: whole(1, 400 * DAY_MS)
    .default(30 * DAY_MS)
    .describe('How long a sign-in lasts.'),
  WAGGLE_SETUP_TTL_MS: milliseconds().default(DAY_MS).describe('How long a set-up link works.'),
  WAGGLE_RESET_TTL_MS: milliseconds()
    .default(DAY_MS)
    .describe('How long a link to set a new password works.'),
  WAGGLE_OPEN_REGISTRATION: flag()
    .default(false)
    .describe('Lets anyone create an account. It has no workspace until it is invited.'),
  WAGGLE_AUDIT_FOLD_MS: milliseconds()
    .default(60_000)
    .describe('For how long repeats of a refusal are counted into one audit entry.'),
  WAGGLE_TOKEN_CACHE_MS: milliseconds()
    .default(10_000)
    .describe('How long a token is trusted without a look at the database. Changes end it early.'),
  WAGGLE_SIGN_IN_FAILURES: whole(1, 1_000_000)
    .default(10)
    .describe('Wrong passwords for one username from one address, within the window below.'),
  WAGGLE_SIGN_IN_TOTAL_FAILURES: whole(1, 1_000_000)
    .default(100)
    .describe('The same for one address over all usernames, and one username over all addresses.'),
  WAGGLE_SIGN_IN_WINDOW_MS: milliseconds(1000)
    .default(900_000)
    .describe('How long wrong passwords are counted, from the first one.'),
  WAGGLE_REQUEST_TIMEOUT_MS: milliseconds(60_000)
    .default(3_600_000)
    .describe('How long a request, such as an upload, may take to arrive.'),
  WAGGLE_IDLE_CONNECTION_MS: milliseconds(1000)
    .default(75_000)
    .describe("How long an unused HTTP connection stays open. Keep it above a proxy's own."),
  WAGGLE_MAX_REQUEST_BYTES: whole(1024, 256 * MIB)
    .default(2 * MIB)
    .describe('The largest GraphQL request, variables included.'),
  WAGGLE_MAX_QUERY_TOKENS: whole(200, 1_000_000)
    .default(3000)
    .describe('Names, values and punctuation marks in one GraphQL document.'),
  WAGGLE_MAX_QUERY_REPEATS: whole(10, 1_000_000)
    .default(100)
    .describe('How often one GraphQL document may select fields under the same name.'),
  WAGGLE_MAX_QUERY_DEPTH: whole(1, 200).default(20).describe('How deeply its fields may nest.'),
  WAGGLE_MAX_QUERY_COST: whole(1, 2 ** 31 - 1)
    .default(100_000)
    .describe('The highest cost of one GraphQL operation; docs/access.md gives the rule.'),
  WAGGLE_MAX_SOCKET_OPERATIONS: whole(1, 1_000_000)
    .default(500)
    .describe('Subscriptions and other operations that one WebSocket may have open.'),
  WAGGLE_MAX_SUBSCRIPTIONS: whole(1, 1_000_000)
    .default(2000)
    .describe('Subscriptions that one person may have open on one gateway, on all connections.'),
  WAGGLE_MAX_UNSENT_BYTES: whole(128 * 1024, 1024 * MIB)
    .default(16 * MIB)
    .describe('A client that falls behind by more than this is disconnected.'),
  WAGGLE_SEND_TIMEOUT_MS: milliseconds()
    .default(30_000)
    .describe('So is one that takes none of its waiting messages for this long.'),
  WAGGLE_KEEP_ALIVE_MS: milliseconds(10)
    .default(15_000)
    .describe('How often an open stream gets a sign of life, so that proxies leave it open.'),
};
