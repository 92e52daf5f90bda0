import type { Span } from '@waggle/contracts';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|\p{N}+|(?:(?![${UNSPACED}])[\p{L}\p{M}])+`, 'gu');

function folded(word: string): string {
  return (/[^ -~]/.test(word) ? word.normalize('NFKC') : word).toLowerCase();
}

export function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map(folded);
}

/** Finds runs of words in one text, whatever their case and the marks between them. */
export class Phrases {
  private readonly words: string[] = [];
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  /** Where each word stands, and each pair of neighbours. */
  private readonly places = new Map<string, number[]>();

  constructor(text: string) {
    for (const { 0: word, index } of text.matchAll(WORD)) {
      this.words.push(folded(word));
      this.starts.push(index);
      this.ends.push(index + word.length);
    }
    this.words.forEach((word, at) => {
      this.note(word, at);
      this.note(`${word} ${this.words[at + 1] ?? ''}`, at);
    });
  }

  /** Only the places of the phrase's rarest pair are looked at. */
  *find(phrase: string): Generator<Span, undefined> {
    const wanted = wordsOf(phrase);
    const keys = wanted.length > 1 ? wanted.slice(1).map((w, at) => `${wanted[at]} ${w}`) : wanted;
    const [rarest] = keys
      .map((key, offset) => ({ offset, places: this.places.get(key) ?? [] }))
      .sort((a, b) => a.places.length - b.places.length);
    if (!rarest) return;
    for (const place of rarest.places) {
      const first = place - rarest.offset;
      if (wanted.every((word, at) => this.words[first + at] === word)) {
        yield [this.starts[first] ?? 0, this.ends[first + wanted.length - 1] ?? 0];
      }
    }
  }

  first(phrase: string): Span | undefined {
    return this.find(phrase).next().value;
  }

  private note(key: string, at: number): void {
    const places = this.places.get(key);
    if (places) places.push(at);
    else this.places.set(key, [at]);
  }
}
