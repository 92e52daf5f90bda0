import { stripVTControlCharacters } from 'node:util';

const MASK = '[secret]';
/** A shorter line of a secret, such as a brace, would be masked wherever it stands. */
const SHORTEST_LINE = 8;

/** The ways that programs print a value. */
function formsOf(secret: string): string[] {
  const lines = secret.split('\n').map((line) => line.trim());
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    // Without the last group, which depends on what follows, such as a newline.
    Buffer.from(secret)
      .toString('base64')
      .replace(/.{2}==$|.{3}=$/, ''),
    ...lines.filter((line) => line.length >= SHORTEST_LINE),
  ].filter(Boolean);
}

/** Keeps the end of a program's output, with no secret in it, nor the part of one at the cut. */
export class Tail {
  private readonly forms: string[];
  /** What is kept beyond the limit, so that a secret across the cut is still seen whole. */
  private readonly margin: number;
  private kept = '';
  private dropped = false;

  constructor(
    private readonly chars: number,
    secrets: string[],
  ) {
    this.forms = [...new Set(secrets.flatMap(formsOf))];
    this.margin = Math.max(0, ...this.forms.map(({ length }) => length));
  }

  add(text: string): void {
    const whole = this.kept + text;
    this.kept = whole.slice(-(this.chars + this.margin));
    this.dropped ||= this.kept.length < whole.length;
  }

  end(): { text: string; cut: boolean } {
    const text = stripVTControlCharacters(this.kept);
    const secret = new Uint8Array(text.length);
    for (const form of this.forms) {
      for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
        secret.fill(1, at, at + form.length);
      }
    }
    const start = this.dropped ? this.margin : 0;
    let masked = '';
    for (let at = start; at < text.length; at++) {
      if (!secret[at]) masked += text[at];
      else if (at === start || !secret[at - 1]) masked += MASK;
    }
    const cut = this.dropped || masked.length > this.chars;
    return { text: masked.slice(-this.chars).toWellFormed(), cut };
  }
}
