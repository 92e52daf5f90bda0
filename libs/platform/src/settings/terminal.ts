import { z } from 'zod';
import { milliseconds, url } from './setting.js';

export const terminalSettings = {
  WAGGLE_URL: url('http', 'https')
    .optional()
    .describe("The gateway that waggle ask, chat and the like use, in place of the data folder's."),
  WAGGLE_TOKEN: z
    .string()
    .regex(/^[ -~]+$/, { error: 'an API token' })
    .optional()
    .describe('Your API token at WAGGLE_URL.'),
  WAGGLE_RECONNECT_MS: milliseconds()
    .default(60_000)
    .describe('How long those commands try to get a lost connection back.'),
};
