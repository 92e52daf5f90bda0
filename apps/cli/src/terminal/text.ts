/** Control characters but for line feed and tab, and the marks that reorder a line. */
const ACTIVE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu;

function escaped(character: string): string {
  return character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}

/** Text that a terminal shows and never obeys. JSON keeps its value, since the escapes are its own. */
export function inert(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(ACTIVE, escaped);
}

/** For what a person approves: characters that take no space are spelt out too. */
export function revealed(text: string): string {
  return inert(text).replace(INVISIBLE, escaped);
}

export function oneLine(text: string, maxCharacters = Infinity): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  const kept = characters.slice(0, maxCharacters).join('');
  return characters.length > maxCharacters ? `${kept}…` : kept;
}

/** Sets text off with a margin, so that it cannot pass for the command's own words. */
export function quoted(text: string): string {
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => `  │ ${line}`)
    .join('\n');
}

/** `RUN_AGAIN` as `run again`. */
export function inWords(constant: string): string {
  return constant.toLowerCase().replaceAll('_', ' ');
}
