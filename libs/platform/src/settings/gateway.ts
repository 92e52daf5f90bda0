import { z } from 'zod';

export const gatewaySettings = {
  WAGGLE_ADMIN_TOKEN: z
    .string()
    .optional()
    .describe('For unattended set-up: an API token of the first admin, who is created if missing.'),
};
