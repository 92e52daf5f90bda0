import { connect, type NatsConnection } from '@nats-io/transport-node';
import type { OnApplicationShutdown } from '@nestjs/common';
import {
  WaggleError,
  type CallName,
  type ErrorCode,
  type ReplyOf,
  type RequestOf,
} from '@waggle/contracts';
import type { Log } from '../log.js';
import type { Settings } from '../settings/index.js';
import { natsOptions } from './connection.js';

/** What `Answers` sends back, in the envelope of Nest's NATS transport. */
interface Packet<Reply> {
  response: Reply;
  err?: { code: ErrorCode; message: string };
}

export type Unsubscribe = () => void;

/** NATS. Delivery is at most once, so whatever matters is also in PostgreSQL. */
export class Bus implements OnApplicationShutdown {
  private readonly reconnectListeners = new Set<() => void>();
  private connected = true;

  static async open(settings: Settings, log: Log): Promise<Bus> {
    return new Bus(await connect(natsOptions(settings)), settings.WAGGLE_SERVER_TIMEOUT_MS, log);
  }

  private constructor(
    private readonly nats: NatsConnection,
    private readonly timeoutMs: number,
    private readonly log: Log,
  ) {
    void this.watchStatus();
  }

  /** The most that one message may hold. */
  get maxBytes(): number {
    return this.nats.info?.max_payload ?? 2 ** 20;
  }

  /** Asks one replica of a service. `UNAVAILABLE` does not say whether it did the work. */
  async call<Name extends CallName>(
    name: Name,
    data: RequestOf<Name>,
    timeout = this.timeoutMs,
  ): Promise<ReplyOf<Name>> {
    const request = JSON.stringify({ pattern: name, id: 'call', data });
    if (Buffer.byteLength(request) > this.maxBytes) {
      throw new WaggleError('BAD_USER_INPUT', `The request is over ${this.maxBytes} bytes.`);
    }
    const unanswered = (cause?: unknown) => {
      const hint = 'Check that every service is running.';
      throw new WaggleError('UNAVAILABLE', `Nothing answered "${name}". ${hint}`, { cause });
    };
    if (!this.connected) unanswered();
    const reply = await this.nats.request(name, request, { timeout }).catch(unanswered);
    const packet = reply.json<Packet<ReplyOf<Name>>>();
    if (packet.err) throw new WaggleError(packet.err.code, packet.err.message);
    return packet.response;
  }

  /** Tells every listener. False if the message was too large, or the bus is closed. */
  publish(subject: string, message: unknown): boolean {
    try {
      this.nats.publish(subject, JSON.stringify(message));
      return true;
    } catch (error) {
      this.log.debug('Could not publish', { subject, error });
      return false;
    }
  }

  subscribe<Message>(subject: string, listener: (message: Message) => void): Unsubscribe {
    const subscription = this.nats.subscribe(subject, {
      callback: (lost, message) => {
        try {
          if (lost) throw lost;
          listener(message.json<Message>());
        } catch (error) {
          this.log.error('Could not handle a message', { subject, error });
        }
      },
    });
    return () => subscription.unsubscribe();
  }

  /** Resolves once the subscriptions made so far are in force, or the connection is down. */
  async subscribed(): Promise<void> {
    if (this.connected) await this.nats.flush().catch(() => undefined);
  }

  /** Messages sent while the connection was down are gone: flush caches and catch up here. */
  onReconnect(listener: () => void): Unsubscribe {
    this.reconnectListeners.add(listener);
    return () => this.reconnectListeners.delete(listener);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.nats.close();
  }

  private async watchStatus(): Promise<void> {
    for await (const status of this.nats.status()) {
      if (status.type === 'disconnect') {
        this.connected = false;
        this.log.warn('Lost the connection to NATS');
      }
      if (status.type === 'reconnect') {
        this.connected = true;
        await this.subscribed();
        this.reconnectListeners.forEach((listener) => listener());
      }
    }
  }
}
