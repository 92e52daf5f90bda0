import { STATUS_CODES, type IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { notFound, WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import { locatedError } from 'graphql';
import { CloseCode, handleProtocols, makeServer, type Context, type Server } from 'graphql-ws';
import { WebSocketServer, type WebSocket } from 'ws';
import { Failures } from '../guard/failures.js';
import { Visits } from '../guard/visits.js';
import type { Params } from './documents.js';
import { Operations } from './operations.js';
import { Outbox, type Line } from './outbox.js';
import { tooLarge } from './requests.js';

type Connection = Context<Record<string, unknown> | undefined, IncomingMessage>;

const GOING_AWAY = 1001;

/** GraphQL over WebSocket. Each operation is authenticated on its own, as over HTTP. */
@Injectable()
export class Sockets implements OnModuleDestroy {
  private readonly sockets: WebSocketServer;
  private readonly protocol: Server<IncomingMessage>;

  constructor(
    private readonly visits: Visits,
    private readonly operations: Operations,
    private readonly failures: Failures,
    private readonly settings: Settings,
  ) {
    this.sockets = new WebSocketServer({
      noServer: true,
      handleProtocols,
      // Past its own limit ws closes without a reason, so ours comes first.
      maxPayload: 4 * settings.WAGGLE_MAX_REQUEST_BYTES,
      autoPong: false,
    });
    this.protocol = makeServer({
      connectionInitWaitTimeout: settings.WAGGLE_SEND_TIMEOUT_MS,
      onSubscribe: (connection: Connection, _, params) => this.admit(connection, params),
      execute: (args) => operations.execute(args),
      subscribe: (args) => operations.subscribe(args),
      onNext: (_connection, _id, _params, _args, result) => operations.format(result),
      onError: (_connection, _id, _params, errors) => operations.format({ errors }).errors,
    });
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    try {
      if (!/^\/graphql\/?(\?|$)/.test(request.url ?? '')) throw notFound('WebSocket');
      this.visits.open(request);
    } catch (error) {
      this.refuse(stream, error);
      return;
    }
    this.sockets.handleUpgrade(request, stream, head, (socket) => this.serve(socket, request));
  }

  onModuleDestroy(): void {
    this.sockets.close();
    for (const socket of this.sockets.clients) {
      socket.close(GOING_AWAY, 'The server is stopping.');
      setImmediate(() => socket.terminate());
    }
  }

  private refuse(stream: Duplex, cause: unknown): void {
    const { status, ...error } = this.failures.describe(cause);
    const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json`;
    stream.on('error', () => stream.destroy());
    stream.end(`${head}\r\nConnection: close\r\n\r\n${JSON.stringify({ error })}`, () =>
      stream.destroy(),
    );
  }

  private admit({ subscriptions, connectionParams, extra: request }: Connection, params: Params) {
    const limit = this.settings.WAGGLE_MAX_SOCKET_OPERATIONS;
    if (Object.keys(subscriptions).length > limit) {
      const message = `This connection has ${limit} operations open, which is the limit.`;
      return [locatedError(new WaggleError('RATE_LIMITED', message), undefined)];
    }
    const operation = this.operations.admit(params);
    if ('errors' in operation) return operation.errors;

    const given = connectionParams?.authorization ?? connectionParams?.Authorization;
    const visit = this.visits.open(request, typeof given === 'string' ? given : undefined);
    return this.operations.argumentsFor(operation, visit);
  }

  private serve(socket: WebSocket, request: IncomingMessage): void {
    const stream = request.socket;
    const write: Line['write'] = (text, sent) => {
      // Messages of one turn of the event loop leave in one system call.
      stream.cork();
      process.nextTick(() => stream.uncork());
      socket.send(text, sent);
    };
    const outbox = new Outbox({ write, drop: () => socket.terminate() }, this.settings);
    const closed = this.protocol.opened(
      {
        protocol: socket.protocol,
        send: (text) => outbox.send(text),
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) =>
          socket.on('message', (data: Buffer) => this.receive(socket, data, handle)),
      },
      request,
    );
    this.keepAlive(socket);
    socket.on('error', () => undefined); // The client broke the protocol, and ws is closing.
    socket.once('close', (code, reason) => {
      outbox.close();
      void closed(code, String(reason));
    });
  }

  private receive(socket: WebSocket, data: Buffer, handle: (text: string) => Promise<void>): void {
    const limit = this.settings.WAGGLE_MAX_REQUEST_BYTES;
    if (data.length > limit) socket.close(CloseCode.BadRequest, tooLarge(limit));
    if (socket.readyState !== socket.OPEN) return;

    handle(data.toString()).catch((error: unknown) => {
      socket.close(CloseCode.InternalServerError, this.failures.describe(error).code);
    });
  }

  /** Pings keep proxies from closing the connection, and find clients that have vanished. */
  private keepAlive(socket: WebSocket): void {
    const { WAGGLE_KEEP_ALIVE_MS, WAGGLE_SEND_TIMEOUT_MS } = this.settings;
    let deadline: NodeJS.Timeout | undefined;
    const pings = setInterval(() => {
      if (deadline) return;
      deadline = setTimeout(() => socket.terminate(), WAGGLE_SEND_TIMEOUT_MS);
      socket.ping();
    }, WAGGLE_KEEP_ALIVE_MS);

    socket.on('pong', () => {
      clearTimeout(deadline);
      deadline = undefined;
    });
    socket.on('ping', (data) => {
      if (socket.bufferedAmount > this.settings.WAGGLE_MAX_UNSENT_BYTES) socket.terminate();
      else socket.pong(data);
    });
    socket.once('close', () => {
      clearInterval(pings);
      clearTimeout(deadline);
    });
  }
}
