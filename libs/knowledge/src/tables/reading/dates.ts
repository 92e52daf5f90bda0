/** A date in ISO spelling, for each order of day and month under which it exists. */
export interface Moment {
  DAY_FIRST?: string;
  MONTH_FIRST?: string;
  hasTime: boolean;
  /** Written as `01.02.2024`, which by custom has the day first. */
  dotted: boolean;
}

const TIME =
  /(?:T|,? +(?:at )?|(?<=日))(?<half>[上下]午 ?)?(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>[0-5]\d)(?:[.,](?<fraction>\d{1,9}))?)? ?(?<noon>[ap]\.?m\.?)? ?(?:Z|UTC|GMT)?(?<zone>[-+]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[日号일.]?$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4}|\d\d)$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const DAY_AND_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?[- /]?(?:of |de )?(?<name>\p{L}{3,})\.?,?[- /]?(?:de )?(?<year>\d{4}|\d\d)$/u;
const NAME_AND_DAY =
  /^(?<name>\p{L}{3,})\.?[- ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[- ])(?<year>\d{4}|\d\d)$/u;
const YEAR_AND_NAME = /^(?<year>\d{4})[- ](?<name>\p{L}{3,})[- ](?<day>\d\d?)$/u;
const LONGEST = 60;
/** As POSIX has it: 68 is 2068, and 69 is 1969. */
const LAST_SHORT_YEAR = 68;

let months: Map<string, number> | undefined;

function* monthNames(): Generator<[string, number]> {
  for (const language of ['de', 'fr', 'es', 'it', 'pt', 'nl', 'en-GB', 'en-US']) {
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
      for (let index = 0; index < 12; index++) {
        yield [format.format(Date.UTC(2000, index)).toLowerCase().replace('.', ''), index + 1];
      }
    }
  }
}

export function dayExists(year: number, month: number, day: number): boolean {
  if (year < 1 || month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

const twoDigits = (number: number | string) => String(number).padStart(2, '0');

function iso(year = '', month: number | string = '', day = ''): string | undefined {
  const century = year.length > 2 ? '' : Number(year) > LAST_SHORT_YEAR ? '19' : '20';
  if (!dayExists(Number(century + year), Number(month), Number(day))) return undefined;
  return `${century}${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

function readDay(text: string): Omit<Moment, 'hasTime'> {
  const only = (day?: string) => ({ DAY_FIRST: day, MONTH_FIRST: day, dotted: false });
  const ordered = YEAR_FIRST.exec(text);
  if (ordered) return only(iso(ordered[1], ordered[2], ordered[3]));

  const [, first, mark, second, year] = YEAR_LAST.exec(text) ?? [];
  if (mark) {
    const dotted = mark.startsWith('.');
    const isVersion = dotted && year?.length === 2 && text.length < 8;
    if (isVersion) return only();
    return { DAY_FIRST: iso(year, second, first), MONTH_FIRST: iso(year, first, second), dotted };
  }
  const bare = text.replace(WEEKDAY, '');
  const named = (DAY_AND_NAME.exec(bare) ?? NAME_AND_DAY.exec(bare) ?? YEAR_AND_NAME.exec(bare))
    ?.groups;
  if (!named?.name) return only();
  months ??= new Map(monthNames());
  return only(iso(named.year, months.get(named.name.toLowerCase()), named.day));
}

/** A time with an offset becomes UTC. */
function withTime(day: string | undefined, time: Partial<Record<string, string>>) {
  const { minute, second = '00', fraction, zone, noon = time.half } = time;
  const given = Number(time.hour);
  const hour = noon && given <= 12 ? (given % 12) + (/^[p下]/i.test(noon) ? 12 : 0) : given;
  const offset = zone ? `${zone.slice(0, 3)}:${zone.slice(3).replace(':', '') || '00'}` : 'Z';
  const moment = new Date(`${day}T${twoDigits(hour)}:${minute}:${second}${offset}`);
  if (!day || Number.isNaN(moment.getTime())) return undefined;
  return moment.toISOString().slice(0, 19).replace('T', ' ') + (fraction ? `.${fraction}` : '');
}

export function readDate(text: string): Moment | undefined {
  if (text.length > LONGEST || !/\d\d/.test(text)) return undefined;
  const usual = text.replace(/\s+/g, ' ');
  const time = usual.includes(':') ? TIME.exec(usual) : null;
  const moment = { ...readDay(usual.slice(0, time?.index)), hasTime: false };
  if (time?.groups) {
    moment.DAY_FIRST = withTime(moment.DAY_FIRST, time.groups);
    moment.MONTH_FIRST = withTime(moment.MONTH_FIRST, time.groups);
    moment.hasTime = true;
  }
  return (moment.DAY_FIRST ?? moment.MONTH_FIRST) ? moment : undefined;
}
