import { z } from 'zod';
import { HOST_RULE_FORMS, hostRule } from '../outgoing/host-rules.js';
import { list } from './setting.js';

const host = z
  .string()
  .transform(hostRule)
  .pipe(z.string({ error: `a list of hosts with commas between, such as ${HOST_RULE_FORMS}` }));

export const webSettings = {
  WAGGLE_ALLOWED_HOSTS: list(host)
    .optional()
    .describe(`Hosts that may be reached although they are not public: ${HOST_RULE_FORMS}.`),
};
