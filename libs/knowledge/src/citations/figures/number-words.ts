const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
  fifteen sixteen seventeen eighteen nineteen`.split(/\s+/);
const SMALL_ORDINALS = `zeroth first second third fourth fifth sixth seventh eighth ninth tenth
  eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth
  nineteenth`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const VALUES = new Map([
  ...[SMALL, SMALL_ORDINALS].flatMap((words) => words.map((word, at) => [word, at] as const)),
  ...TENS.flatMap((word, at) =>
    [word, word.replace(/y$/, 'ieth')].map((form) => [form, 20 + 10 * at] as const),
  ),
]);

/** What multiplies the number before it. */
export const SCALES = new Map(
  Object.entries({
    ...{ dozen: 12, hundred: 100, thousand: 1e3, lakh: 1e5, crore: 1e7 },
    ...{ million: 1e6, billion: 1e9, trillion: 1e12 },
    ...{ k: 1e3, m: 1e6, mm: 1e6, mn: 1e6, mln: 1e6, mio: 1e6, b: 1e9, bn: 1e9, t: 1e12, tn: 1e12 },
    ...{ 百: 100, 千: 1e3, 万: 1e4, 十万: 1e5, 百万: 1e6, 千万: 1e7 },
    ...{ 亿: 1e8, 十亿: 1e9, 百亿: 1e10, 千亿: 1e11, 万亿: 1e12, 萬: 1e4, 億: 1e8 },
  }),
);

const DIGIT_WORDS = [...SMALL.slice(1, 10), ...SMALL_ORDINALS.slice(1, 10)].join('|');
export const BELOW_HUNDRED = String.raw`(?:(?:${TENS.join('|')})[- ](?:${DIGIT_WORDS})|${[...VALUES.keys()].join('|')})\b`;
const SCALE_WORD = String.raw`(?:dozen|hundred|thousand|[mb]illion|trillion)\b`;
export const ENGLISH_NUMBER = String.raw`\b(?:(?:half )?a(?= ${SCALE_WORD})|${BELOW_HUNDRED})(?:[ -]${SCALE_WORD}(?:(?: and)? ${BELOW_HUNDRED})?){0,6}`;

export function englishValue(written: string): number {
  let [total, group] = [0, 0];
  for (const word of written.toLowerCase().split(/[ -]/)) {
    const scale = SCALES.get(word);
    if (word === 'half') group = 0.5;
    else if (!scale) group += VALUES.get(word) ?? 0;
    else if (scale < 1000) group = (group || 1) * scale;
    else [total, group] = [total + (group || 1) * scale, 0];
  }
  return total + group;
}

const DIGITS = '零一二三四五六七八九';
export const CHINESE_DIGIT = `[${DIGITS}〇两]`;
export const CHINESE_NUMBER = `[${DIGITS}〇两十][${DIGITS}〇两十百千万亿]{0,20}(?:点${CHINESE_DIGIT}{1,6}(?![十刻])[万亿]{0,2})?`;

function digitsOf(numerals: string): string {
  const usual = numerals.replaceAll('〇', '零').replaceAll('两', '二');
  return [...usual].map((numeral) => DIGITS.indexOf(numeral)).join('');
}

/** Reads 二〇二四, 三百零五, 一万八 and 三点五亿. */
export function chineseValue(written: string): number {
  const [, whole, decimals, scale = ''] = /^(.+)点([^万亿]+)(.*)$/.exec(written) ?? [];
  if (whole && decimals) {
    return Number(`${chineseValue(whole)}.${digitsOf(decimals)}`) * (SCALES.get(scale) ?? 1);
  }
  for (const unit of '亿万千百十') {
    const at = written.lastIndexOf(unit);
    if (at < 0) continue;
    const size = SCALES.get(unit) ?? 10;
    const rest = written.slice(at + 1);
    // A last digit straight after a unit counts in the next lower one.
    const lower = rest.length === 1 && rest !== '十' ? size / 10 : 1;
    return (at > 0 ? chineseValue(written.slice(0, at)) : 1) * size + chineseValue(rest) * lower;
  }
  return Number(digitsOf(written));
}

/** Of digits, English words or Chinese numerals. */
export function wholeValue(written: string): number {
  if (/^\d/.test(written)) return Number.parseInt(written);
  return /^[a-z]/i.test(written) ? englishValue(written) : chineseValue(written);
}

/** Full-width digits and letters as ASCII, at the same offsets. The full-width comma groups no digits. */
export function narrowed(text: string): string {
  return text.replace(/[０-９Ａ-Ｚａ-ｚ％．／－]/g, (wide) => wide.normalize('NFKC'));
}
