import { Injectable } from '@nestjs/common';
import { McpServers, standingOf, type McpTarget, type McpTool } from '@waggle/access';
import { WaggleError, type ToolResult, type ToolScope } from '@waggle/contracts';
import { Artifacts } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { Connections } from './connections.js';
import { ServerFailure } from './failure.js';
import { resultOf } from './results.js';

/** Of the limit of any tool, which would end a call as failed rather than as unknown. */
const SHARE_OF_TOOL_TIMEOUT = 0.9;

export interface McpCall {
  serverId: string;
  tool: McpTool;
  given: Record<string, unknown>;
  scope: ToolScope;
}

function notRun(why: string): ToolResult {
  return { ok: false, text: `The call was not run. ${why}` };
}

@Injectable()
export class McpCalls {
  constructor(
    private readonly servers: McpServers,
    private readonly connections: Connections,
    private readonly artifacts: Artifacts,
    private readonly settings: Settings,
  ) {}

  /** Throws UNAVAILABLE if the call may have taken effect: its claim lapses, and a person decides. */
  async run(call: McpCall, stopped: AbortSignal): Promise<ToolResult> {
    const { tool } = call;
    const server = await this.servers.target(call.serverId);
    const standing = server?.enabled ? standingOf(server.choices, tool) : undefined;
    if (!server || !standing?.enabled || standing.risk !== tool.risk) {
      return notRun('An admin has just changed this tool.');
    }

    const { WAGGLE_MCP_CALL_MS: ownMs, WAGGLE_TOOL_TIMEOUT_MS: anyMs } = this.settings;
    const limitMs = Math.floor(Math.min(ownMs, anyMs * SHARE_OF_TOOL_TIMEOUT));
    const late = AbortSignal.timeout(limitMs);
    const signal = AbortSignal.any([stopped, late]);
    try {
      const result = await this.attempt(server, call, signal, server.healthy === true);
      if (server.healthy === false) await this.servers.recordRecovery(server);
      return result;
    } catch (error) {
      if (!(error instanceof ServerFailure)) throw error;
      if (stopped.aborted) return { ok: false, text: 'The call was stopped. It may have run.' };
      const timedOut = late.aborted && error.fate === 'unknown';
      const slow = new ServerFailure('unknown', `It did not answer within ${limitMs / 1000} s.`);
      return this.failed(server, tool, timedOut ? slow : error);
    }
  }

  /** A call that the server did not take is tried once more, on a new connection. */
  private async attempt(
    server: McpTarget,
    call: McpCall,
    signal: AbortSignal,
    mayRetry: boolean,
  ): Promise<ToolResult> {
    const { tool, given, scope } = call;
    const connection = this.connections.to(server);
    try {
      return await connection.use(async (session, tools) => {
        if (!tools.some(({ fingerprint }) => fingerprint === tool.fingerprint)) {
          return notRun('The server has changed or removed this tool.');
        }
        if (signal.aborted) throw new ServerFailure('unsent', 'Connecting took too long.');
        return resultOf(await session.callTool(tool, given, signal), {
          title: `${server.name}: ${tool.name}`,
          fileName: tool.name,
          maxChars: this.settings.WAGGLE_MCP_RESULT_CHARS,
          redact: session.redact.result,
          read: (uri) => session.readResource(uri, signal),
          store: (file) => this.artifacts.store(scope, file),
        });
      });
    } catch (error) {
      if (!(error instanceof ServerFailure) || error.fate !== 'unsent') throw error;
      connection.retire();
      if (!mayRetry || signal.aborted) throw error;
      return this.attempt(server, call, signal, false);
    }
  }

  private async failed(server: McpTarget, tool: McpTool, failure: ServerFailure) {
    const { fate, message } = failure;
    const which = `The MCP server "${server.name}"`;
    if (fate === 'refused') return { ok: false, text: `${which} refused the call: ${message}` };
    await this.servers.recordFailure(server, failure.forAdmins);
    if (fate === 'unsent') return notRun(`${which} cannot be reached: ${message}`);
    const text = `${which} gave no result: ${message}`;
    if (tool.risk === 'read') return { ok: false, text };
    throw new WaggleError('UNAVAILABLE', text);
  }
}
