import type {
  PrintedRunFragment as Run,
  PrintedStepFragment as Step,
  PrintedUsageFragment as Usage,
} from '../generated/graphql.js';
import { inWords, oneLine } from '../terminal/text.js';

const CLAIM_CHARS = 100;
const STEP_CHARS = 200;

export function describeSource({ number, title, page, heading, url }: Run['sources'][number]) {
  const place = [title, page && `page ${page}`, heading, url].filter(Boolean).join(', ');
  return `[${number}] ${oneLine(place)}`;
}

/** The cited sources, each with the claims that it is not known to support. Empty if none. */
export function describeSources({ sources, citations }: Run): string {
  const cited = [...new Set(citations.map(({ sourceNumber }) => sourceNumber))];
  const lines = cited
    .sort((a, b) => a - b)
    .flatMap((number) => {
      const source = sources.find((each) => each.number === number);
      const doubts = citations
        .filter(({ sourceNumber, verdict }) => sourceNumber === number && verdict !== 'SUPPORTED')
        .map(({ verdict, claim }) => `    ${inWords(verdict)}: ${oneLine(claim, CLAIM_CHARS)}`);
      return [source ? describeSource(source) : `[${number}] (no such source)`, ...doubts];
    });
  return lines.length > 0 ? ['Sources:', ...lines].join('\n') : '';
}

export function describeProfile({ name, version }: NonNullable<Run['profile']>): string {
  return `${oneLine(name)}, version ${version}`;
}

export function describeUsage({ inputTokens, outputTokens, cost, estimated }: Usage): string {
  const tokens = `${estimated ? 'about ' : ''}${inputTokens} tokens in, ${outputTokens} out`;
  return cost === null ? tokens : `${tokens}, cost ${cost}`;
}

export function describeStep(step: Step, number: number): string {
  const row = (label: string, text: string) => `  ${label.padEnd(9)}${oneLine(text, STEP_CHARS)}`;
  const { agent, model, durationMs, usage, error, text, calls } = step;
  const cite = (numbers: number[]) => numbers.map((each) => `[${each}] `).join('');
  const decided = text?.trim() || (calls.length > 0 ? 'Use tools' : 'Nothing');
  return [
    oneLine(`Step ${number}: ${agent}, ${model}, ${durationMs} ms, ${describeUsage(usage)}`),
    row('Goal', step.goal),
    error ? row('FAILED', error) : row('Decide', decided),
    ...calls.flatMap(({ tool, arguments: given, ok, result, sourceNumbers }) => [
      row('Tool', `${tool} ${given}`),
      row(
        ok === false ? 'FAILED' : 'Observe',
        `${cite(sourceNumbers)}${result ?? 'No result yet'}`,
      ),
    ]),
  ].join('\n');
}
