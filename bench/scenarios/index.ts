import { approval } from './approval.js';
import { audit } from './audit.js';
import { cancel } from './cancel.js';
import { chat } from './chat.js';
import { citations } from './citations.js';
import { conversation } from './conversation.js';
import { files } from './files.js';
import { folders } from './folders.js';
import { conversationSearch, librarySearch } from './knowledge.js';
import { latency } from './latency.js';
import { loop } from './loop.js';
import { mcp } from './mcp.js';
import { memory } from './memory.js';
import { mesh } from './mesh.js';
import { recall } from './recall.js';
import { research } from './research.js';
import { sandbox } from './sandbox.js';
import type { Scenario } from './scenario.js';
import { skills } from './skills.js';
import { start } from './start.js';
import { streams } from './streams.js';
import { tables } from './tables.js';
import { tools } from './tools.js';
import { transform } from './transform.js';
import { web } from './web.js';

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
  library: librarySearch,
  history: conversationSearch,
  tables,
  conversation,
  citations,
  approval,
  cancel,
  sandbox,
  skills,
  transform,
  folders,
  mcp,
  recall,
  audit,
  research,
  mesh,
  web,
};
