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

type Citation = Run['citations'][number];

const REASONS: Record<Citation['reason'], string> = {
  DANGLING: '',
  UNKNOWN_URL: 'no source gave',
  MISSING_FIGURE: 'the source lacks the figure',
  MISSING_DATE: 'the source lacks the date',
  MISSING_QUOTATION: 'the source lacks the quotation',
  VERBATIM: '',
  JUDGED: 'as judged by a model',
  NOT_JUDGED: '',
};

function describeDoubt({ verdict, claim, reason, offending, passage }: Citation): string[] {
  const why = oneLine(`${REASONS[reason]} ${offending ?? ''}`).trim();
  const doubt = `    ${inWords(verdict)}: ${oneLine(claim, CLAIM_CHARS)}${why && ` (${why})`}`;
  const shown = verdict === 'UNSUPPORTED' && passage;
  return shown ? [doubt, `      the source: ${oneLine(passage, STEP_CHARS)}`] : [doubt];
}

function describeCounts({ total, supported, unsupported, unverified }: Run['claimCounts']): string {
  return [
    `${supported} of ${total} ${total === 1 ? 'claim' : 'claims'} supported`,
    ...(unsupported > 0 ? [`${unsupported} unsupported`] : []),
    ...(unverified > 0 ? [`${unverified} unverified`] : []),
  ].join(', ');
}

/** The cited sources, each with the claims that it is not known to support. Empty if none. */
export function describeSources({ sources, citations, claimCounts }: Run): string {
  if (citations.length === 0) return '';
  const isStray = ({ sourceNumber, reason }: Citation) => !sourceNumber && reason === 'UNKNOWN_URL';
  const cited = citations.filter((citation) => !isStray(citation));
  const lines = [...new Set(cited.map(({ sourceNumber }) => sourceNumber))]
    .sort((a, b) => a - b)
    .flatMap((number) => {
      const source = sources.find((each) => each.number === number);
      const doubts = cited
        .filter(({ sourceNumber, verdict }) => sourceNumber === number && verdict !== 'SUPPORTED')
        .flatMap(describeDoubt);
      return [source ? describeSource(source) : `[${number}] (no such source)`, ...doubts];
    });
  const strays = citations
    .filter(isStray)
    .map(({ claim }) => `${oneLine(claim)} (no source gave this address)`);
  return ['Sources:', ...lines, ...strays, describeCounts(claimCounts)].join('\n');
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
