/** A number in plain digits, for each decimal mark under which its spelling makes sense. */
export interface Numeral {
  DECIMAL_POINT?: string;
  DECIMAL_COMMA?: string;
  /** A currency, `%`, or nothing. */
  unit: string;
}

const UNIT = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|INR|SEK|NOK|DKK|PLN|BRL|kr\.?|zł|Kč|元|円|%`;
const SPELLING = new RegExp(
  String.raw`^(?<before>(?:[-+( ]|${UNIT})*)(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?<exponent>[eE][-+]?\d{1,3})?(?<after>(?:[-) ]|${UNIT})*)$`,
  'u',
);
/** Groups of three, or the Indian groups of two. */
const WITH_POINT =
  /^(?<whole>0|[1-9]\d*|[1-9]\d{0,2}(?<mark>[,' ])\d{3}(?:\k<mark>\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})?(?:\.(?<fraction>\d+))?$/;
const SIGNS = new Set(['', '+', '-', '()']);
const PHONE_OR_ADDRESS = /^\+[\d ]{8,}$|^(?:(?:1\d\d|2[0-5]\d|\d\d?)(?:\.|$)){4}$/;
const LONGEST = 80;

const SAME_UNIT: Record<string, string> = { USD: '$', US$: '$', EUR: '€', GBP: '£', 元: '¥' };

function plain(digits: string, unit: string): string | undefined {
  const groups = WITH_POINT.exec(digits)?.groups;
  if (!groups) return undefined;
  let whole = groups.whole?.replace(/\D/g, '') ?? '0';
  let fraction = groups.fraction ?? '';
  if (unit === '%') {
    fraction = whole.padStart(2, '0').slice(-2) + fraction;
    whole = whole.slice(0, -2) || '0';
  }
  return fraction ? `${whole}.${fraction}` : whole;
}

/** Nothing for an identifier, such as digits with a leading zero or a telephone number. */
export function readNumber(text: string): Numeral | undefined {
  if (text.length > LONGEST || PHONE_OR_ADDRESS.test(text)) return undefined;
  const usual = /[^ -~]/.test(text)
    ? text.normalize('NFKC').replace(/[−–]/g, '-').replaceAll('’', "'")
    : text;
  const groups = SPELLING.exec(usual)?.groups;
  if (!groups) return undefined;
  const { before = '', digits = '', exponent = '', after = '' } = groups;
  const sign = (before + after).replace(/[^-+()]/g, '');
  const unit = (before + after).replace(/[-+() ]/g, '');
  if (!SIGNS.has(sign) || !Number.isFinite(Number(`9${exponent}`))) return undefined;

  const signed = (number?: string) =>
    number && `${sign === '-' || sign === '()' ? '-' : ''}${number}${exponent}`;
  const point = signed(plain(digits, unit));
  const comma = signed(
    plain(
      digits.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')),
      unit,
    ),
  );
  if (!point && !comma) return undefined;
  return { DECIMAL_POINT: point, DECIMAL_COMMA: comma, unit: SAME_UNIT[unit] ?? unit };
}

/** Finds the narrowest SQL type that holds every number of a column exactly. */
export class NumberWidth {
  private whole = 0;
  private scale = 0;
  private hasExponent = false;
  private pastDouble = false;

  addDigits(whole: number, scale: number): void {
    if (whole > this.whole) this.whole = whole;
    if (scale > this.scale) this.scale = scale;
  }

  add(number: string): void {
    const [whole = '', fraction = ''] = number.replace('-', '').split('.');
    if (/e/i.test(number)) this.hasExponent = true;
    else this.addDigits(whole.length, fraction.length);
    if (number.length > 18) this.pastDouble ||= /[1-9]\d{16,}[1-9]/.test(whole + fraction);
  }

  /** Nothing for whole numbers so long that they can only be identifiers. */
  get type(): string | undefined {
    const { whole, scale } = this;
    if (this.hasExponent || (scale > 9 && !this.pastDouble)) return 'DOUBLE';
    if (scale === 0) return whole <= 18 ? 'BIGINT' : undefined;
    if (whole + scale > 38) return undefined;
    return `DECIMAL(${whole + scale <= 18 ? 18 : 38},${scale})`;
  }
}
