import { approval } from './approval.js';
import { audit } from './audit.js';
import { cancel } from './cancel.js';
import { chat } from './chat.js';
import { conversation } from './conversation.js';
import { files } from './files.js';
import { latency } from './latency.js';
import { loop } from './loop.js';
import { memory } from './memory.js';
import { sandbox } from './sandbox.js';
import type { Scenario } from './scenario.js';
import { start } from './start.js';
import { streams } from './streams.js';
import { tables } from './tables.js';
import { tools } from './tools.js';

/** In the order that they run. Those of Waggle alone follow `memory`, so as not to count in it. */
export const SCENARIOS: Record<string, Scenario> = {
  chat,
  tools,
  loop,
  streams,
  latency,
  memory,
  start,
  files,
  tables,
  conversation,
  approval,
  cancel,
  sandbox,
  audit,
};
