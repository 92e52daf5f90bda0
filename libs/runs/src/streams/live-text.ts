import { Injectable } from '@nestjs/common';
import type { Delta } from '@waggle/contracts';
import { Bus, Settings } from '@waggle/platform';
import type { OwnedRun } from '../work/owned-run.js';
import { liveSubject, RESEND, type LiveMessage } from './subjects.js';

type Channel = Delta['channel'];
const CHANNELS: Channel[] = ['thinking', 'text'];

/** The text of one model call in flight. The first piece goes out at once, later ones gathered. */
export class LiveCall {
  readonly said = { text: '', thinking: '' };
  private readonly unsent = { text: '', thinking: '' };
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly send: (channel: Channel, offset: number, text: string) => void,
    private readonly gatherMs: number,
    private readonly onClose: () => void,
  ) {}

  push(channel: Channel, piece: string): void {
    const isFirst = this.said[channel] === '';
    this.said[channel] += piece;
    this.unsent[channel] += piece;
    if (isFirst || this.gatherMs === 0) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), this.gatherMs);
  }

  resend(): void {
    Object.assign(this.unsent, this.said);
    this.flush();
  }

  /** What is still unsent reaches subscribers with the stored event. */
  close(): void {
    clearTimeout(this.timer);
    this.onClose();
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const channel of CHANNELS) {
      const text = this.unsent[channel];
      if (text) this.send(channel, this.said[channel].length - text.length, text);
      this.unsent[channel] = '';
    }
  }
}

/** Publishes this worker's model calls as they stream, and once more for whoever joins late. */
@Injectable()
export class LiveText {
  private readonly calls = new Map<string, Set<LiveCall>>();
  private listening = false;

  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  open({ run, lease }: OwnedRun, attempt: number): LiveCall {
    this.listen();
    const subject = liveSubject(run.conversationId);
    const send = (channel: Channel, offset: number, text: string) => {
      const message: LiveMessage = { delta: { runId: run.id, attempt, channel, offset, text } };
      if (lease.fresh) this.bus.publish(subject, message);
    };

    const calls = this.calls.get(run.conversationId) ?? new Set();
    const call: LiveCall = new LiveCall(send, this.settings.WAGGLE_DELTA_MS, () => {
      calls.delete(call);
      if (calls.size === 0) this.calls.delete(run.conversationId);
    });
    this.calls.set(run.conversationId, calls.add(call));
    return call;
  }

  private listen(): void {
    if (this.listening) return;
    this.listening = true;
    this.bus.subscribe<string>(RESEND, (conversationId) => {
      this.calls.get(conversationId)?.forEach((call) => call.resend());
    });
  }
}
