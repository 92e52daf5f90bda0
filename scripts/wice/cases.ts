import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Span } from '@waggle/contracts';
import { checkClaims, sourceOf, type CheckedClaim, type Source } from '@waggle/knowledge';
import { z } from 'zod';

const Row = z.object({
  label: z.enum(['supported', 'partially_supported', 'not_supported']),
  claim: z.string(),
  evidence: z.array(z.string()),
  supporting_sentences: z.array(z.array(z.int())),
});

export interface Case {
  label: z.infer<typeof Row>['label'];
  claim: string;
  source: Source;
  /** Where the sentences lie that the data set gives as support. */
  support: Span[];
}

export function readCases(folder: string, split: string): Case[] {
  const lines = new TextDecoder().decode(readFileSync(join(folder, `${split}.jsonl`))).split('\n');
  return lines
    .filter((line) => line.trim())
    .map((line) => {
      const { label, claim, evidence, supporting_sentences: sets } = Row.parse(JSON.parse(line));
      let end = -1;
      const spans = evidence.map((sentence): Span => [end + 1, (end += sentence.length + 1)]);
      const supporting = new Set(sets.flat());
      const source = sourceOf({ title: 'Cited page', text: evidence.join('\n') });
      return { label, claim, source, support: spans.filter((_, index) => supporting.has(index)) };
    });
}

/** Cited as a model would. Of a claim in several sentences, the last is the cited one. */
export function check(claim: string, source: Source, number = 1): CheckedClaim {
  const answer = `${claim.trim()} [${number}]`;
  const checked = checkClaims(answer, new Map([[number, source]]), () => true).at(-1);
  if (!checked) throw new Error(`No claim was found in: ${answer}`);
  return checked;
}

const NUMBER = /(?<![\p{L}\d]|\d[.,])\d+(?:[.,]\d+)*/gu;
const SPELLED =
  `zero one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh
  eight|eighth nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`
    .split(/\s+/)
    .map((words) => new RegExp(`\\b(?:${words})\\b`, 'i'));

/**
 * The claim once for each number in it, with that number's digits changed to the nearest that the
 * source has neither in digits nor in a word. This knows nothing of the rules, so some changes stay within rounding.
 */
export function withChangedFigures({ claim, source }: Case): string[] {
  const bare = (number: string) => Number(number.replaceAll(',', ''));
  const held = new Set(source.text?.match(NUMBER)?.map(bare));
  SPELLED.forEach((word, value) => word.test(source.text ?? '') && held.add(value));
  return [...claim.matchAll(NUMBER)].flatMap(({ 0: number, index }) => {
    const isYear = /^(?:1[5-9]|20)\d\d$/.test(number);
    const [head = ''] = (isYear ? /^\d+/ : /^\d\d?/).exec(number) ?? [];
    const changed = Array.from(
      { length: 99 },
      (_, by) => `${Number(head) + by + 1}${number.slice(head.length)}`,
    ).find((candidate) => !held.has(bare(candidate)));
    return changed ? claim.slice(0, index) + changed + claim.slice(index + number.length) : [];
  });
}
