import type { ReplyListener } from '../model.js';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Parts `<think>…</think>` from the answer, however the content is cut into pieces. Only a tag that
 * opens the content counts, so an answer can speak of such tags.
 */
export class ThinkTags {
  /** Whether a closing tag ended the thinking. */
  closed = false;
  private state: 'start' | 'thinking' | 'unopened' | 'after' | 'text' = 'start';
  private held = '';
  /** Content that is thinking if a closing tag follows, and else the answer. */
  private undecided = '';

  /** `unopened`: the model's template writes the opening tag, so only the closing one arrives. */
  constructor(
    private readonly listener: ReplyListener,
    private readonly unopened = false,
  ) {}

  push(piece: string): void {
    if (this.state === 'text') return this.listener.onText(piece);
    this.held += piece;
    if (this.state === 'start') this.readStart();
    if (this.state === 'thinking' || this.state === 'unopened') this.readThinking();
    if (this.state === 'after') this.readAfter();
  }

  end(): void {
    const rest = this.undecided + this.take();
    if (!rest) return;
    if (this.state === 'thinking') this.listener.onThinking(rest);
    else this.listener.onText(rest);
  }

  private readStart(): void {
    const start = this.held.trimStart();
    if (start.startsWith(OPEN)) {
      this.state = 'thinking';
      this.held = start.slice(OPEN.length);
    } else if (!OPEN.startsWith(start)) {
      this.state = this.unopened ? 'unopened' : 'text';
      if (!this.unopened) this.listener.onText(this.take());
    }
  }

  private readThinking(): void {
    const close = this.held.indexOf(CLOSE);
    this.undecided += this.take(close < 0 ? this.startOfPartialTag() : close);
    if (close < 0 && this.state === 'unopened') return;

    if (this.undecided) this.listener.onThinking(this.undecided);
    this.undecided = '';
    if (close < 0) return;
    this.take(CLOSE.length);
    this.closed = true;
    this.state = 'after';
  }

  private readAfter(): void {
    const text = this.take().trimStart();
    if (!text) return;
    this.state = 'text';
    this.listener.onText(text);
  }

  private startOfPartialTag(): number {
    const at = this.held.lastIndexOf('<');
    return at >= 0 && CLOSE.startsWith(this.held.slice(at)) ? at : this.held.length;
  }

  private take(length = this.held.length): string {
    const taken = this.held.slice(0, length);
    this.held = this.held.slice(length);
    return taken;
  }
}

/** True if the text holds a closing tag at the end of a line, with no opening tag before it. */
export function hasUnopenedThinking(text: string): boolean {
  const close = text.search(/<\/think>(\n|$)/);
  return close >= 0 && !text.slice(0, close).includes(OPEN);
}
