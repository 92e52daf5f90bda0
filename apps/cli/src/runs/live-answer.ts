import { write } from '../output.js';

/**
 * A run's answer on stdout. Only a terminal gets it as it streams: a model call can be retried,
 * and what has gone down a pipe cannot be taken back.
 */
export class LiveAnswer {
  private readonly attempts = new Map<number, string>();
  private midLine = false;
  /** A line was ended early, so the answer's own next line break has been shown. */
  private brokeLine = false;

  constructor(private readonly streams: boolean) {}

  add(attempt: number, text: string): void {
    if (!this.streams) return;
    this.attempts.set(attempt, (this.attempts.get(attempt) ?? '') + text);
    this.show(text);
  }

  /** True if some of the attempt's text is on screen. */
  drop(attempt: number): boolean {
    return this.attempts.delete(attempt);
  }

  /** Call it before anything else is written to the terminal. */
  endLine(): void {
    if (!this.midLine) return;
    this.show('\n');
    this.brokeLine = true;
  }

  /** Adds what has not been shown of the stored answer. */
  complete(answer: string): void {
    const shown = [...this.attempts.values()].join('');
    if (answer.startsWith(shown)) this.show(answer.slice(shown.length));
    this.endLine();
  }

  private show(text: string): void {
    if (!text) return;
    write(this.brokeLine ? text.replace(/^\n/, '') : text);
    this.brokeLine = false;
    this.midLine = !text.endsWith('\n');
  }
}
