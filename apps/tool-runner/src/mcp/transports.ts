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

/** What it takes to reach a server, with its secrets in the clear. */
export interface Route extends Pick<McpTarget, 'url' | 'command' | 'args' | 'privateNetwork'> {
  secrets: Record<string, string>;
  cwd?: string;
}

export interface Line {
  transport: Transport;
  /** The end of what a command has written to stderr. */
  printed(): string;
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
  return { transport, printed: () => '', release: close };
}

function stdioLine({ command, args, secrets, cwd }: Route, maxBytes: number): Line {
  const transport = new StdioClientTransport({
    command: command ?? '',
    args,
    env: secrets,
    cwd,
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
