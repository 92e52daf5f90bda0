const WORD = /[^\s"'`,;:()<>[\]{}\\]+/g;
const TELLING_LENGTH = 8;
const SHORTEST_FRAGMENT = 4;

/** Hides the key and parts of it: providers echo a wrong key whole, cut short or masked. */
export function redact(text: string, key: string | undefined): string {
  if (!key) return text;
  // A placeholder such as "x" is hidden only where it is a word of its own.
  const hidden = key.length < TELLING_LENGTH ? text : text.replaceAll(key, '[key]');
  return hidden.replace(WORD, (word) => (leaks(word, key) ? '[key]' : word));
}

function leaks(word: string, key: string): boolean {
  if (word === key || word.includes('***')) return true;
  const fragments = word.split(/[*.…=]+/);
  if (fragments.some((part) => part.length >= SHORTEST_FRAGMENT && key.includes(part))) return true;
  for (let at = 0; at + TELLING_LENGTH <= word.length; at++) {
    if (key.includes(word.slice(at, at + TELLING_LENGTH))) return true;
  }
  return false;
}
