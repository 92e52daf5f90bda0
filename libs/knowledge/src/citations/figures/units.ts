export interface Unit {
  kind: string;
  /** A value times `factor`, plus `offset`, is in the kind's base unit. */
  factor: number;
  offset?: number;
}

const DAY = 86_400;

/** By kind: the spellings of each unit, and its size. */
const SIZES: Record<string, Record<string, number>> = {
  share: {
    '%|percent|per cent|pct|percentage point|个百分点': 0.01,
    成: 0.1,
    '‰': 1e-3,
    'bp|basis point': 1e-4,
  },
  length: {
    'mm|millimetre|millimeter|毫米': 1e-3,
    'cm|centimetre|centimeter|厘米': 0.01,
    'm|metre|meter|米': 1,
    'km|kilometre|kilometer|公里|千米': 1e3,
    'inch|inches|英寸': 0.0254,
    'ft|foot|feet|英尺': 0.3048,
    'yd|yard': 0.9144,
    'mi|mile|英里': 1609.344,
  },
  area: {
    'm²|m2|square metre|square meter|平方米': 1,
    'km²|km2|sq km|square kilometre|square kilometer|平方公里': 1e6,
    'ha|hectare|公顷': 1e4,
    'acre|英亩': 4046.856,
    'sq ft|square feet|square foot': 0.092903,
    'sq mi|square mile': 2_589_988,
    亩: 666.667,
  },
  mass: {
    'mg|milligram|毫克': 1e-3,
    'g|gram|克': 1,
    'kg|kilo|kilogram|公斤|千克': 1e3,
    't|ton|tonne|吨': 1e6,
    'oz|ounce|盎司': 28.3495,
    'lb|pound|磅': 453.592,
    斤: 500,
  },
  volume: {
    'ml|millilitre|milliliter|毫升': 1e-3,
    'l|litre|liter|升': 1,
    'gal|gallon|加仑': 3.78541,
  },
  time: {
    'ms|millisecond|毫秒': 1e-3,
    's|sec|second|秒': 1,
    'min|minute|分钟': 60,
    'h|hr|hour|小时|个小时': 3600,
    'day|天': DAY,
    'week|周|星期|个星期': 7 * DAY,
    'month|个月': 30.4375 * DAY,
    'yr|year|年': 365.25 * DAY,
    decade: 3652.5 * DAY,
    'century|centuries': 36_525 * DAY,
  },
  speed: { 'km/h|kph': 1, mph: 1.609344, 'm/s': 3.6, knot: 1.852 },
  data: { byte: 1, kb: 1e3, mb: 1e6, gb: 1e9, tb: 1e12, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30 },
  power: { 'w|watt|瓦': 1, 'kw|kilowatt|千瓦': 1e3, 'mw|megawatt|兆瓦': 1e6, 'gw|gigawatt': 1e9 },
  temperature: { '°c|℃|degrees celsius|摄氏度': 1 },
};

const FAHRENHEIT: Unit = { kind: 'temperature', factor: 5 / 9, offset: -160 / 9 };

const UNITS = new Map<string, Unit>([
  ...Object.entries(SIZES).flatMap(([kind, sizes]) =>
    Object.entries(sizes).flatMap(([names, factor]) =>
      names.split('|').map((name): [string, Unit] => [name, { kind, factor }]),
    ),
  ),
  ...['°f', '℉', 'degrees fahrenheit', '华氏度'].map((name): [string, Unit] => [name, FAHRENHEIT]),
]);

/** A pattern for any of these words, the longest first. One in Latin letters must end there. */
export function anyOf(words: Iterable<string>): string {
  const sorted = [...words].sort((a, b) => b.length - a.length);
  return `(${sorted.join('|')})(?:(?<![a-z])|s?(?![a-z]))`;
}

const UNIT = new RegExp(`^[ \u00a0-]?${anyOf(UNITS.keys())}`, 'i');

export function unitAtStartOf(text: string): Unit | undefined {
  return UNITS.get(UNIT.exec(text)?.[1]?.toLowerCase() ?? '');
}
