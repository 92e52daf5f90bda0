import { createHash } from 'node:crypto';

const VOCABULARY = 30_000;
const WORDS_PER_LINE = 12;
const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((first) => [...'aeiou'].map((v) => first + v));

function wordOfRank(rank: number): string {
  const rest = Math.floor(rank / SYLLABLES.length);
  return (SYLLABLES[rank % SYLLABLES.length] ?? '') + (rest > 0 ? wordOfRank(rest) : '');
}

/** Sentences of made-up words, whose frequencies follow Zipf's law as those of real text do. */
export function proseLines(count: number, seed: number): string[] {
  return Array.from({ length: count }, (_, line) => {
    const draws = createHash('sha256').update(`${seed} ${line}`).digest();
    const words = Array.from({ length: WORDS_PER_LINE }, (_, at) =>
      wordOfRank(Math.floor(VOCABULARY ** (draws.readUInt16BE(2 * at) / 2 ** 16))),
    );
    return `The ${words.join(' ')}.`;
  });
}
