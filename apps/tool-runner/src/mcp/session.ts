import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type CallToolResult,
  type ReadResourceResult,
  type Tool,
} from '@modelcontextprotocol/client';
import type { McpDefinition } from '@waggle/access';
import { messageOf, WaggleError } from '@waggle/contracts';
import type { Settings } from '@waggle/platform';
import { ServerFailure, type Fate } from './failure.js';
import { redactors } from './redact.js';
import { lineTo, STREAM_LOST, type Line, type Route } from './transports.js';

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
const TOOL_NAME = /^\P{C}{1,128}$/u;
const ERROR_CHARS = 1500;

export interface Listeners {
  onToolsChanged: () => void;
  onClosed: () => void;
}

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

function neverConnected(error: unknown): boolean {
  if (error instanceof WaggleError) return true;
  if (error instanceof SdkError) return error.code === SdkErrorCode.NotConnected;
  return error instanceof Error && 'code' in error && NEVER_CONNECTED.test(String(error.code));
}

function fateOf(error: unknown): Fate {
  if (error instanceof ProtocolError)
    return error.code === STREAM_LOST.code ? 'unknown' : 'refused';
  if (error instanceof SdkHttpError) {
    // A server that has restarted answers one of these to a session that it does not know.
    if (error.status === 404 || error.status === 400) return 'unsent';
    return error.status < 500 && error.status !== 408 ? 'refused' : 'unknown';
  }
  return causesOf(error).some(neverConnected) ? 'unsent' : 'unknown';
}

function describe(error: unknown): string {
  const causes = causesOf(error);
  const own = causes.find((cause) => cause instanceof WaggleError);
  if (own) return own.message;
  const status = error instanceof SdkHttpError ? [`HTTP ${error.status}`] : [];
  const messages = causes.map(messageOf);
  const news = messages.filter((text, at) => !messages[at - 1]?.includes(text));
  return [...status, ...news].join(': ');
}

/** One connection to a server, in whichever era of the protocol it speaks. */
export class Session {
  readonly redact: ReturnType<typeof redactors>;
  private readonly client: Client;
  private readonly line: Line;

  constructor(
    route: Route,
    private readonly settings: Settings,
    private readonly listeners: Listeners,
  ) {
    this.redact = redactors(route.secrets);
    this.line = lineTo(route, settings.WAGGLE_MCP_MESSAGE_BYTES);
    // Some older commands never answer the probe, and the handshake needs time after it.
    const probe = route.url ? undefined : { timeoutMs: settings.WAGGLE_MCP_CONNECT_MS / 2 };
    this.client = new Client(
      { name: 'waggle', version: '1' },
      {
        logger: {},
        versionNegotiation: { mode: 'auto', probe },
        listMaxPages: settings.WAGGLE_MCP_LIST_PAGES,
        listChanged: { tools: { autoRefresh: false, onChanged: listeners.onToolsChanged } },
      },
    );
  }

  get protocol(): string | undefined {
    return this.client.getNegotiatedProtocolVersion();
  }

  async connect(): Promise<void> {
    await this.guarded(this.client.connect(this.line.transport, this.patience()), 'unsent');
    this.client.onclose = this.listeners.onClosed;
    // Without its subscription, a session would miss the news of a changed tool.
    void this.client.autoOpenedSubscription?.closed.then(this.listeners.onClosed);
  }

  /** Every page. Of two tools with one name, the first holds. */
  async listTools(): Promise<Tool[]> {
    const listing = this.client.listTools(undefined, { ...this.patience(), cacheMode: 'bypass' });
    const { tools } = await this.guarded(listing, 'unsent');
    const maxBytes = this.settings.WAGGLE_MCP_MESSAGE_BYTES;
    if (JSON.stringify(tools).length > maxBytes) {
      const message = `Its list of tools has over ${maxBytes} bytes (WAGGLE_MCP_MESSAGE_BYTES).`;
      throw new ServerFailure('unsent', message);
    }
    const seen = new Set<string>();
    return tools.filter(({ name }) => TOOL_NAME.test(name) && !seen.has(name) && seen.add(name));
  }

  /** Aborting tells the server to stop. */
  callTool(
    { name, inputSchema }: McpDefinition,
    given: Record<string, unknown>,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    // With an output schema, the SDK would report a call that has run as refused.
    const toolDefinition = { name, inputSchema: { ...inputSchema, type: 'object' as const } };
    const options = { signal, timeout: this.settings.WAGGLE_TOOL_TIMEOUT_MS, toolDefinition };
    return this.guarded(this.client.callTool({ name, arguments: given }, options));
  }

  readResource(uri: string, signal: AbortSignal): Promise<ReadResourceResult> {
    return this.guarded(this.client.readResource({ uri }, { signal, cacheMode: 'bypass' }));
  }

  async close(): Promise<void> {
    await this.line.leave?.();
    await this.client.close().catch(() => undefined);
    await this.line.release();
  }

  private patience() {
    const timeout = this.settings.WAGGLE_MCP_CONNECT_MS;
    return { timeout, signal: AbortSignal.timeout(timeout) };
  }

  private async guarded<Result>(work: Promise<Result>, known?: Fate): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      const fate = known ?? fateOf(error);
      const [message = '', printed] = [describe(error), this.line.printed()].map(this.redact.error);
      throw new ServerFailure(
        fate,
        message.slice(0, ERROR_CHARS),
        fate === 'refused' ? undefined : printed,
      );
    }
  }
}
