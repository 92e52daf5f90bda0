import type { Citation } from '@waggle/contracts';
import { takeDates } from './dates.js';
import {
  declaredScales,
  figuresIn,
  isOnClock,
  lastPlace,
  nounOf,
  type Figure,
  type Reading,
} from './figures.js';
import { ANY, BARE, CLOCK, type Holdings } from './holdings.js';
import { narrowed } from './number-words.js';

const CURRENCY = String.raw` ?(?:[a-z]{0,2}[$€£¥])?$`;
const hedge = (words: string) => new RegExp(`(?:${words})${CURRENCY}`, 'i');
const ABOUT = hedge(
  String.raw`\b(?:about|around|roughly|approx\w*\.?|some|estimated|circa|close to)|[~≈约]|大概`,
);
const OVER = hedge(
  String.raw`\b(?:over|more than|above|at least|exceed\w*|upwards of)|[>≥逾]|超过?|至少`,
);
const UNDER = hedge(
  String.raw`\b(?:nearly|almost|under|below|(?:less|fewer) than)|[<≤近]|不到|不足`,
);
/** A name such as GPT-4, Q3 or H2O. */
const PART_OF_NAME = /(?:[A-Za-z_]|[A-Z]-)$/;
const CURRENCY_CODE = /\b(?:USD|EUR|GBP|RMB|CNY|JPY|CHF|Rs)$/;
/** Up to here, a number in words is often the writer's own count of what the source lists. */
const SMALL_COUNT = 10;
const ROUND_SHARE = 0.05;
const HEDGE_SHARE = 0.1;
/** Conversions use rounded factors, such as 30 days to the month. */
const CONVERSION_SHARE = 0.015;
const NOISE = 1e-9;

/** The values that a writer could have rounded to this one. */
function rangeOf(
  { value, step, unit }: Reading,
  { text, before, after }: Figure,
): [number, number] {
  if (/^\d{3}0$/.test(text) && /^(?:['’]?s\b|年代)/.test(after)) return [value, value + 9];
  if (step === 0 || /^(?:st|nd|rd|th)\b/.test(after)) return [value, value];
  const isYear = /^(?:1[5-9]|20)\d\d$/.test(text) && (!unit || unit.kind === 'time');
  if (isYear && !/[$€£¥]$/.test(before)) return [value, value];

  const place = step < 1 ? step : Math.max(step, lastPlace(value));
  const loose = Math.max(Math.min(place, value / 2), value * HEDGE_SHARE);
  if (OVER.test(before) || /^(?:\+|[多余]|以上)/.test(after))
    return [value - step / 2, value + loose];
  if (UNDER.test(before)) return [value - loose, value + step / 2];
  if (ABOUT.test(before) || after.startsWith('左右')) {
    const slack = Math.max(loose, step) / 2;
    return [value - slack, value + slack];
  }
  const rounded = value >= 100 ? Math.min(place / 2, value * ROUND_SHARE) : 0;
  const slack = Math.max(step / 2, rounded);
  return [value - slack, value + slack];
}

function isTime(figure: Figure): boolean {
  const { before, after } = figure;
  return (
    isOnClock(figure) ||
    /^ ?(?:[ap]\.?m\b|o['’]clock|[点时分])/i.test(after) ||
    /[上下]午 ?$/.test(before)
  );
}

function holds(source: Holdings, figure: Figure, reading: Reading, ownScales: number[]): boolean {
  const [low, high] = rangeOf(reading, figure);
  const has = (kind: string, factor = 1, offset = 0, slack = NOISE) =>
    source.hasValue(
      kind,
      low * factor * (1 - slack) + offset,
      high * factor * (1 + slack) + offset,
    );

  const { unit } = reading;
  if (unit?.kind === 'share') {
    return has('share', unit.factor) || has(BARE) || has(BARE, unit.factor);
  }
  if ((isTime(figure) || unit?.kind === 'time') && has(CLOCK)) return true;
  if (has(ANY) || (!unit && reading.value < 1 && has('share'))) return true;
  if (
    unit &&
    has(unit.kind, unit.factor, unit.offset, reading.value < 100 ? CONVERSION_SHARE : NOISE)
  ) {
    return true;
  }
  return (
    source.scales.some((scale) => reading.value >= scale / 10 && has(ANY, 1 / scale)) ||
    ownScales.some((scale) => has(ANY, scale))
  );
}

/** An hour may be given on the other clock: 3 pm is 15:00. */
function readingsOf(figure: Figure): Reading[] {
  const { readings, before } = figure;
  const isHour = isTime(figure) && !before.endsWith(':');
  const hours = isHour ? readings.filter(({ value }) => value < 24) : [];
  return [...readings, ...hours.map(({ value }) => ({ value: (value + 12) % 24, step: 1 }))];
}

/** "Step 2", "1.", "(1)" and "the top 3" order the answer, and report nothing. */
function isOwnNumbering({ text, before, after }: Figure): boolean {
  const isBracketed = /[(（]$/.test(before) && /^[)）]/.test(after) && text.length === 1;
  const opensItem = before === '' && /^\d\d?$/.test(text) && /^(?:[)）]|\. \S)/.test(after);
  return (
    isBracketed ||
    opensItem ||
    /(?:^(?:step|option|tip|finding) |\bthe top |^步骤 ?)$/i.test(before)
  );
}

function isCheckable(figure: Figure, sources: Holdings[]): boolean {
  const { text, before, inWords, readings } = figure;
  if (readings.length === 0) return false;
  if (!inWords) {
    const isName = PART_OF_NAME.test(before) && !CURRENCY_CODE.test(before);
    return !isName && !isOwnNumbering(figure) && !(text === '00' && before.endsWith(':'));
  }
  // 三四个 is "three or four".
  if (/^[一二两三四五六七八九]{2}(?![〇零一二三四五六七八九])/.test(text)) return false;
  if (readings.some(({ value, unit }) => value > SMALL_COUNT || unit?.kind === 'share')) {
    return !/^[一十]成/.test(text + figure.after);
  }
  const noun = nounOf(figure);
  const isCount = !/^(?:one|一)$|(?:st|nd|rd|th)$/i.test(text) && !before.endsWith('第');
  return isCount && noun !== undefined && sources.some(({ counted }) => counted.has(noun));
}

/** The first date or figure of a claim that none of its sources holds. */
export function findMissing(
  claim: string,
  setting: string,
  sources: { holdings: Holdings }[],
): Pick<Citation, 'reason' | 'offending'> | undefined {
  const { dates, rest } = takeDates(narrowed(claim));
  const figures = [...figuresIn(rest)];
  if (dates.length + figures.length === 0) return undefined;
  const held = sources.map(({ holdings }) => holdings);

  const date = dates.find(
    ({ readings, mayBeYears }) =>
      !mayBeYears && !readings.some((day) => held.some((source) => source.hasDay(day))),
  );
  if (date) return { reason: 'MISSING_DATE', offending: date.text };

  const ownScales = [...declaredScales(setting), ...(setting.includes('%') ? [0.01] : [])];
  const isHeld = (figure: Figure) =>
    readingsOf(figure).some((each) =>
      held.some((source) => holds(source, figure, each, ownScales)),
    );
  const figure = figures.find((each) => isCheckable(each, held) && !isHeld(each));
  return figure && { reason: 'MISSING_FIGURE', offending: figure.text };
}
