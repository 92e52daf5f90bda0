import fs from 'node:fs';

const { message } = JSON.parse(fs.readFileSync(0, 'utf8'));
const units = JSON.parse(fs.readFileSync('units.json', 'utf8'));
const text = message.normalize('NFKC').toLowerCase().replaceAll('−', '-');

const byName = new Map(
  units.flatMap((unit) => unit.names.map((name) => [name.toLowerCase(), unit])),
);
const longestFirst = [...byName.keys()].sort((a, b) => b.length - a.length);
const patternOf = (name) =>
  /[a-z]/.test(name) ? `(?<![a-z'’])${name}(?=(?:e?s)?(?![a-z]))` : name;
const UNIT = new RegExp(longestFirst.map(patternOf).join('|'), 'g');

/** What would make an amount, or a unit, mean something else than it is read as here. */
const UNSUPPORTED = /square|cubic|\bsq\b|\bper\b|\/|平方|立方|每/;
const MULTIPLIER = /hundred|thousand|[mb]illion|dozen|half|[万亿百半]|千(?![米克])/;

function convert() {
  const found = [...text.matchAll(UNIT)].map((match) => ({
    ...byName.get(match[0]),
    at: match.index,
  }));
  const amounts = [...text.matchAll(/-?\.?\d(?:[\d,.]*\d)?/g)];
  if (found.length < 2 || UNSUPPORTED.test(text)) {
    return { status: 'not_found', message: 'The message does not name two units that I know.' };
  }
  const [written = ''] = amounts[0] ?? [];
  const isPlain = /^-?(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(written) && !MULTIPLIER.test(text);
  if (amounts.length !== 1 || found.length > 2 || !isPlain) {
    return {
      status: 'needs_input',
      message: 'Give one amount in digits, such as "1.5 km in miles".',
    };
  }

  const distance = ({ at }) => (at > amounts[0].index ? at : Infinity);
  const [from, to] = distance(found[1]) < distance(found[0]) ? [found[1], found[0]] : found;
  if (from.kind !== to.kind) {
    return { status: 'not_found', message: `A ${from.kind} cannot be turned into a ${to.kind}.` };
  }
  const amount = Number(written.replaceAll(',', ''));
  const exact = ((amount + (from.offset ?? 0)) * from.factor) / to.factor - (to.offset ?? 0);
  const value = Number(to.offset ? exact.toFixed(6) : exact.toPrecision(8));
  const unit = to.names[0];
  return { value, unit, message: `${written} ${from.names[0]} = ${value} ${unit}` };
}

console.log(JSON.stringify(convert()));
