import { setImmediate as letOthersRun } from 'node:timers/promises';
import { terms, type Citation, type Span } from '@waggle/contracts';
import type { Source } from '../sources/sources.js';
import { claimsOf, type Claim } from './claims.js';
import { findMissing } from './figures/missing.js';
import { wordsOf } from './phrases.js';
import { isTranslated, quotationsIn } from './quotations.js';
import { lastAtMost } from './sentences.js';
import { SourceIndex } from './source-index.js';
import { findUrls, type FoundUrl } from './urls.js';
import { findVerbatim } from './verbatim.js';

export interface CheckedClaim extends Claim {
  citations: Citation[];
  /** The sources to judge it by, by their numbers. Empty if the rules leave nothing to judge. */
  open: Map<number, Source>;
}

type Fault = Pick<Citation, 'reason' | 'offending'>;

/** How long checking may keep the event loop. */
const TURN_MS = 10;

const URLS = /(?:https?:\/\/|www\.)[!-~]+/gi;

function missingQuotation(claim: string, sources: SourceIndex[]): Fault | undefined {
  const isHeld = (quotation: string, { phrases, label, scripts }: SourceIndex) =>
    phrases.first(quotation) ||
    wordsOf(label).join(' ').includes(wordsOf(quotation).join(' ')) ||
    isTranslated(quotation, scripts);
  const offending = quotationsIn(claim).find((each) => !sources.some((one) => isHeld(each, one)));
  return offending === undefined ? undefined : { reason: 'MISSING_QUOTATION', offending };
}

function faultOf({ text, setting }: Claim, sources: SourceIndex[]): Fault | undefined {
  const words = text.replace(URLS, ' ');
  return findMissing(words, setting, sources) ?? missingQuotation(words, sources);
}

/** "[2] Annual report, page 3" in a list of references says nothing that could be checked. */
function onlyNames({ text, isEntry }: Claim, sources: SourceIndex[]): boolean {
  if (!isEntry) return false;
  const named = new Set(sources.flatMap(({ label }) => terms(label)));
  return terms(text.replace(URLS, ' ')).every((term) => named.has(term));
}

function checkClaim(claim: Claim, all: Map<number, Source>, badUrl?: string): CheckedClaim {
  const cited = new Map<number, Source>();
  for (const number of claim.numbers) {
    const source = all.get(number);
    if (source) cited.set(number, source);
  }
  const indexes = [...cited.values()].map((source) => SourceIndex.of(source));
  const isReference = !badUrl && onlyNames(claim, indexes);
  const verbatim = new Map(indexes.map((index) => [index, findVerbatim(claim.text, index)]));
  // What a deleted file held is not known, so nothing can be said to be missing from it.
  const isReadable = cited.size > 0 && [...cited.values()].every(({ text }) => text !== undefined);
  const isOpen = isReadable && !isReference && ![...verbatim.values()].some(Boolean);

  let fault: Fault | undefined;
  if (badUrl) fault = { reason: 'UNKNOWN_URL', offending: badUrl };
  else if (isOpen) fault = faultOf(claim, indexes);

  const citations = claim.numbers.flatMap((number): Citation | [] => {
    const base = { claim: claim.text, place: claim.place, number };
    const source = cited.get(number);
    if (!source) return { ...base, verdict: 'UNSUPPORTED', reason: 'DANGLING' };
    if (isReference) return [];

    const index = SourceIndex.of(source);
    const found = verbatim.get(index);
    const span: Span = found ? index.passages.around(found) : index.passages.best(claim.text);
    const located = { ...base, sourceId: source.id, span };
    if (fault) return { ...located, verdict: 'UNSUPPORTED', ...fault };
    if (found) return { ...located, verdict: 'SUPPORTED', reason: 'VERBATIM' };
    return { ...located, verdict: 'UNVERIFIED', reason: 'NOT_JUDGED' };
  });
  return { ...claim, citations, open: isOpen && !fault ? cited : new Map<number, Source>() };
}

function uncited({ url, place }: FoundUrl): CheckedClaim {
  const fault = { verdict: 'UNSUPPORTED', reason: 'UNKNOWN_URL', offending: url } as const;
  const claim = { text: url, place, numbers: [], setting: '', before: '', isEntry: false };
  return { ...claim, citations: [{ claim: url, place, number: 0, ...fault }], open: new Map() };
}

function* checking(
  markdown: string,
  sources: Map<number, Source>,
  isKnownUrl: (url: string) => boolean,
): Generator<CheckedClaim> {
  const claims = claimsOf(markdown);
  const starts = claims.map(({ place }) => place[0]);
  const badUrls = new Map<Claim, string>();
  const strays: FoundUrl[] = [];
  for (const found of findUrls(markdown).filter(({ url }) => !isKnownUrl(url))) {
    const [start, end] = found.place;
    const claim = claims[lastAtMost(starts, start)];
    if (claim && start < claim.place[1]) badUrls.set(claim, badUrls.get(claim) ?? found.url);
    // A link whose text is its own address counts once.
    else if (!markdown.startsWith(`](${found.url}`, end)) strays.push(found);
  }
  for (const claim of claims) yield checkClaim(claim, sources, badUrls.get(claim));
  yield* strays.map(uncited);
}

const byPlace = (a: Claim, b: Claim) => a.place[0] - b.place[0];

/**
 * What rules can say of each claim of a text, in order. Shared words only choose the passage to
 * show: they certify nothing.
 */
export function checkClaims(...given: Parameters<typeof checking>): CheckedClaim[] {
  return [...checking(...given)].sort(byPlace);
}

/** The same for a service, whose other runs stream on meanwhile. */
export async function checkClaimsInTurns(
  ...given: Parameters<typeof checking>
): Promise<CheckedClaim[]> {
  const checked: CheckedClaim[] = [];
  let since = performance.now();
  for (const claim of checking(...given)) {
    checked.push(claim);
    if (performance.now() - since < TURN_MS) continue;
    await letOthersRun();
    since = performance.now();
  }
  return checked.sort(byPlace);
}
