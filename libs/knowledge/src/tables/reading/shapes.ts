import { readNumber } from './numbers.js';

const LETTER_FOR_LEAD = '\u0001';
const LETTER_FOR_DIGIT = '\u0002';
/** Spellings that the value of a digit can change: addresses, huge exponents and other scripts. */
const BY_VALUE = /\..*\..*\.|e[-+]?\d{3}|[^\P{N}\d]|[1-9](?:\D*\d){17}/iu;
const MAX_FORMS = 1000;

/** Matches the text itself. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The cell with its digits masked, from the first that is not 0. */
function shapeOf(cell: string): string {
  let shape = '';
  let mask = '';
  for (let at = 0; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code > 57 || code < (mask ? 48 : 49)) shape += code < 3 ? '\0' : cell.charAt(at);
    else shape += mask = mask ? LETTER_FOR_DIGIT : LETTER_FOR_LEAD;
  }
  return shape;
}

/** Whether every cell of its shape is a number that is read in the same way. */
function speaksForShape(cell: string): boolean {
  return readNumber(cell) !== undefined && !BY_VALUE.test(cell);
}

/** Matches the numbers that differ from this one in nothing that a rule looks at. */
export function numberPattern(cell: string): string | undefined {
  if (!speaksForShape(cell)) return undefined;
  return literalPattern(shapeOf(cell))
    .replace(LETTER_FOR_LEAD, '[1-9]')
    .replaceAll(LETTER_FOR_DIGIT, '\\d');
}

/** A respelled number, as fixed characters and the places of the cell's own digits. */
type Form = (string | number)[];

/** Respelling moves marks and signs, and leaves the masked digits last and in their order. */
function formOf(shape: string, respelled: string): Form {
  const places = shape.split('').flatMap((letter, at) => (letter <= LETTER_FOR_DIGIT ? at : []));
  return respelled
    .split('')
    .reverse()
    .map((letter) => (/\d/.test(letter) ? (places.pop() ?? letter) : letter))
    .reverse();
}

/** Asks `respell` once for each shape of number, and treats the others of that shape alike. */
export function byShape(respell: (cell: string) => string): (cell: string) => string {
  const forms = new Map<string, Form>();
  return (cell) => {
    const shape = shapeOf(cell);
    const form = forms.get(shape);
    if (!form) {
      const respelled = respell(cell);
      if (forms.size < MAX_FORMS && speaksForShape(cell))
        forms.set(shape, formOf(shape, respelled));
      return respelled;
    }
    let respelled = '';
    for (const part of form) respelled += typeof part === 'string' ? part : cell.charAt(part);
    return respelled;
  };
}
