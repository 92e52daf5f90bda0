import { milliseconds, whole } from './setting.js';

export const mcpSettings = {
  WAGGLE_MCP_CONNECT_MS: milliseconds(100)
    .default(30_000)
    .describe('How long an MCP server may take to start, or to list its tools.'),
  WAGGLE_MCP_CALL_MS: milliseconds(100)
    .default(60_000)
    .describe('How long it may take to answer a call. WAGGLE_TOOL_TIMEOUT_MS also holds.'),
  WAGGLE_MCP_REFRESH_MS: milliseconds(100)
    .default(600_000)
    .describe('The age at which the tools of a server are listed again, in a workspace in use.'),
  WAGGLE_MCP_IDLE_MS: milliseconds()
    .default(300_000)
    .describe("How long a connection, or a server's process, is kept after its last use."),
  WAGGLE_MCP_SCHEMA_MS: milliseconds()
    .default(1000)
    .describe("How long checking a call's arguments against its tool's schema may take."),
  WAGGLE_MCP_SERVERS: whole(0, 1000).default(50).describe('The MCP servers of one workspace.'),
  WAGGLE_MCP_LIST_PAGES: whole(1, 10_000)
    .default(200)
    .describe("The pages of one server's list of tools."),
  WAGGLE_MCP_OFFERED_BYTES: whole(1024, 2 ** 25)
    .default(512 * 1024)
    .describe(
      "The definitions of all MCP tools that are on in a workspace. Keep it well below NATS's max_payload.",
    ),
  WAGGLE_PROMPT_TOOLS: whole(10, 10_000)
    .default(128)
    .describe('The tools in one request to a model. MCP tools past that are found by search.'),
  WAGGLE_MCP_MESSAGE_BYTES: whole(1024, 2 ** 28)
    .default(16 * 2 ** 20)
    .describe('One message from a server, and its whole list of tools.'),
  WAGGLE_MCP_RESULT_CHARS: whole(100, 10_000_000)
    .default(200_000)
    .describe('The text of one result that becomes a source. A longer one is also a download.'),
};
