import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { choice, milliseconds, path, url, whole } from './setting.js';

export const SHORTEST_SECRET_KEY = 32;

export const instanceSettings = {
  WAGGLE_HOST: z.string().default('127.0.0.1').describe('The address that the gateway listens on.'),
  WAGGLE_PORT: whole(0, 65535).default(8001).describe('Its port; 0 picks a free one.'),
  WAGGLE_DATA_DIR: path()
    .default(() => join(homedir(), '.waggle'))
    .describe('All local state. The default is .waggle in your home folder.'),
  WAGGLE_SECRET_KEY: z
    .string()
    .min(SHORTEST_SECRET_KEY, { error: 'at least 32 characters, as from "openssl rand -hex 32"' })
    .optional()
    .describe('Encrypts stored keys. The default is generated, as secret.key in the data folder.'),
  WAGGLE_DATABASE_URL: url('postgresql', 'postgres')
    .optional()
    .describe('Use this PostgreSQL (15 or newer) instead of starting one.'),
  WAGGLE_REDIS_URL: url('redis', 'rediss')
    .optional()
    .describe('Use this Redis (7 or newer, with noeviction) instead of starting one.'),
  WAGGLE_NATS_URL: url('nats', 'tls')
    .optional()
    .describe('Use this NATS (2.9 or newer) instead of starting one.'),
  WAGGLE_DATABASE_CONNECTIONS: whole(2, 500)
    .default(8)
    .describe('The size of each of the two connection pools in a process.'),
  WAGGLE_SERVER_TIMEOUT_MS: milliseconds(100)
    .default(5000)
    .describe('How long to wait for a connection to a server, or for another service to answer.'),
  WAGGLE_LOG_LEVEL: choice('debug', 'info', 'warn', 'error', 'silent')
    .default('warn')
    .describe('The least severe log line that is written to stderr.'),
};
