export type Option = [name: string, value?: string];

export interface CommandLine {
  options: Option[];
  operands: string[];
}

export interface Syntax {
  /** The letters and long names of the options that take a value. */
  valued: RegExp;
  /** Whether all that follows the first operand belongs to another command. */
  wraps?: boolean;
}

/** Reads arguments as GNU programs do: `-rnA2` is `-r`, `-n` and `-A 2`. */
export function readLine(args: string[], { valued, wraps }: Syntax): CommandLine {
  const line: CommandLine = { options: [], operands: [] };
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, long, value] = /^--([^=]+)(?:=([^]*))?$/.exec(word) ?? [];
    if (word === '--') {
      line.operands.push(...rest.splice(0));
    } else if (long) {
      line.options.push([`--${long}`, value ?? (valued.test(long) ? rest.shift() : undefined)]);
    } else if (/^-(\d+|)$|^(?!-)/.test(word)) {
      if (/^-\d/.test(word)) line.options.push([word]);
      else line.operands.push(word, ...(wraps ? rest.splice(0) : []));
    } else {
      const letters = [...word.slice(1)];
      for (let letter = letters.shift(); letter; letter = letters.shift()) {
        const given = valued.test(letter) ? letters.splice(0).join('') || rest.shift() : undefined;
        line.options.push([`-${letter}`, given]);
      }
    }
  }
  return line;
}

/** One option to a word, which is the spelling that every command of just-bash reads. */
export function wordsOf(options: Option[]): string[] {
  return options.flatMap(([name, value]) => {
    if (value === undefined) return [name];
    return name.startsWith('--') ? [`${name}=${value}`] : [name, value];
  });
}

export function has({ options }: CommandLine, names: RegExp): boolean {
  return options.some(([name]) => names.test(name));
}

export function without({ options }: CommandLine, names: RegExp): Option[] {
  return options.filter(([name]) => !names.test(name));
}
