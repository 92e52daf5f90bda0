import { hasEnded, WaggleError } from '@waggle/contracts';
import { RunDocument, type PrintedRunFragment as Run, type RunMode } from '../generated/graphql.js';
import { retryRun } from '../runs/control.js';
import { EXIT, followAgents, followRun, type Followed } from '../runs/follow.js';
import type { Talk } from './talk.js';

/** What a chat remembers between lines. */
export class Chat {
  ended = false;
  /** Of the latest turn. */
  exitCode = EXIT.completed;
  /** A message that was refused, or that did not get through. */
  private unsent: { text: string; mode?: RunMode } | undefined;

  constructor(readonly talk: Talk) {}

  async say(text: string, mode?: RunMode): Promise<void> {
    this.unsent = { text, mode };
    const stored = () => (this.unsent = undefined);
    this.note(await this.talk.say(text, stored, mode));
  }

  /** Follows the turns that have not ended, such as one that waits for a decision. */
  async catchUp(): Promise<number> {
    const { session, options } = this.talk;
    const open = (await this.talk.turns()).filter(({ status }) => !hasEnded(status));
    for (const { id } of open.toReversed()) {
      this.note(await followRun(session.api, id, options));
      if (this.exitCode === EXIT.waiting) break;
    }
    return open.length;
  }

  async retry(): Promise<void> {
    const { unsent } = this;
    this.unsent = undefined;
    if (await this.catchUp()) return;
    if (unsent) return this.say(unsent.text, unsent.mode);
    const { session, options } = this.talk;
    const { id } = await this.latestRun();
    this.note(await retryRun(session.api, id, options));
  }

  /** False if some are left waiting, or were stopped. */
  async waitForAgents(): Promise<boolean> {
    const { id: conversationId, cursor, turns } = (await this.talk.conversation()) ?? {};
    const runId = turns?.items[0]?.id;
    if (!conversationId || !cursor || !runId) return true;
    const { session, options } = this.talk;
    const exitCode = await followAgents(session.api, { conversationId, runId, cursor }, options);
    if (exitCode !== EXIT.completed) this.exitCode = exitCode;
    return exitCode === EXIT.completed;
  }

  startAfresh(): void {
    this.talk.startAfresh();
    this.unsent = undefined;
  }

  async latestRun(): Promise<Run> {
    const [latest] = await this.talk.turns();
    if (!latest) throw new WaggleError('BAD_USER_INPUT', 'Nothing has been asked yet.');
    return (await this.talk.session.api.request(RunDocument, { id: latest.id })).run;
  }

  private note({ exitCode }: Followed): void {
    this.exitCode = exitCode;
  }
}
