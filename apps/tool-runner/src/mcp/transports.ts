import { setTimeout as sleep } from 'node:timers/promises';
import {
  isJSONRPCRequest,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { McpTarget } from '@waggle/access';
import { guardedFetch } from './guarded-fetch.js';

/** Stands in for the answer to a request whose stream ended without one. */
export const STREAM_LOST = { code: -32_999_001, message: 'The connection broke off.' };

const PRINTED_CHARS = 1000;
const LEAVE_MS = 1000;

/** What it takes to reach a server, with its secrets in the clear. */
export interface Route extends Pick<McpTarget, 'url' | 'command' | 'args' | 'privateNetwork'> {
  secrets: Record<string, string>;
  /** Where the files of its plugin lie, and where it starts. */
  pluginRoot?: string;
}

export interface Line {
  transport: Transport;
  /** The end of what a command has written to stderr. */
  printed(): string;
  /** Tells a server that keeps sessions to forget this one. */
  leave?(): Promise<unknown>;
  release(): Promise<void>;
}

/** The SDK would wait out the time limit of a request whose stream has ended. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>) {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') {
      return super.send(message, options);
    }
    // It is ignored if the answer has come.
    const lost = { jsonrpc: '2.0', id: message.id, error: STREAM_LOST } as const;
    const onRequestStreamEnd = () => void setImmediate(() => this.onmessage?.(lost));
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

function httpLine(url: string, { secrets, privateNetwork }: Route, maxBytes: number): Line {
  const { fetch, close } = guardedFetch(new URL(url), privateNetwork, maxBytes);
  const transport = new HttpTransport(new URL(url), {
    fetch,
    requestInit: { headers: secrets },
    redirectPolicy: 'same-origin',
  });
  const leave = () =>
    Promise.race([
      transport.terminateSession().catch(() => undefined),
      sleep(LEAVE_MS, undefined, { ref: false }),
    ]);
  return { transport, printed: () => '', leave, release: close };
}

function stdioLine({ command, args, secrets, pluginRoot }: Route, maxBytes: number): Line {
  const transport = new StdioClientTransport({
    command: command ?? '',
    args,
    env: pluginRoot ? { ...secrets, CLAUDE_PLUGIN_ROOT: pluginRoot } : secrets,
    cwd: pluginRoot,
    stderr: 'pipe',
    maxBufferSize: maxBytes,
  });
  let printed = '';
  transport.stderr?.on('data', (chunk: Buffer) => {
    printed += chunk.toString();
    // Whole lines go, so that no part of a secret is left where the rest was cut away.
    if (printed.length > PRINTED_CHARS) printed = printed.slice(-PRINTED_CHARS).replace(/^.*/, '');
  });
  return { transport, printed: () => printed.trim(), release: () => transport.close() };
}

export function lineTo(route: Route, maxBytes: number): Line {
  return route.url ? httpLine(route.url, route, maxBytes) : stdioLine(route, maxBytes);
}
