import { parse } from 'yaml';
import { refusal } from '../bundles/paths.js';

export interface FrontMatter {
  /** By their names in lower case, with underscores. */
  fields: Map<string, string | string[]>;
  body: string;
}

const FENCED = /^\s*---[^\S\n]*\n(?<head>(?:.*\n)*?)---[^\S\n]*(?:\n|$)/;
const FIELD = /^([a-z][\w -]{0,40})[:：](.*)$/i;
const COMMENT = /(^|\s)#.*/g;

/** In these, a `#` is part of the sentence. */
const PROSE = new Set(['description', 'trigger', 'answer_requirements']);

function asYaml(lines: string[]): unknown {
  try {
    const source = `value: ${lines.join('\n')}`.replace(/^\t+/gm, '  ');
    return (parse(source, { schema: 'failsafe', logLevel: 'error' }) as { value: unknown }).value;
  } catch {
    return undefined;
  }
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** YAML where it is quoted, a block or a list. Any other value is the text that was typed. */
function valueOf(name: string, written: string[]): string | string[] {
  const lines = written
    .filter((line) => !line.startsWith('#'))
    .map((line) => (PROSE.has(name) ? line : line.replace(COMMENT, '')).trim())
    .filter(Boolean);
  if (/^["'|>[]/.test(lines[0] ?? '')) {
    const value = asYaml(written);
    if (typeof value === 'string') return value.trim();
    if (isTexts(value)) return value;
  }
  if (written[0]?.trim() || !lines[0]?.startsWith('- ')) return lines.join(' ');
  const items = lines.join('\n').split(/^- /m).slice(1);
  return items.map((item) =>
    [valueOf(name, [item.trim().replaceAll('\n', ' ')])].flat().join(', '),
  );
}

/** Reads the fields between two lines of `---` as people type them, which is not always YAML. */
export function readFrontMatter(text: string): FrontMatter {
  const match = FENCED.exec(text);
  if (!match) throw refusal('It must start with its fields, between two lines of ---.');

  const written = new Map<string, string[]>();
  let current: string[] | undefined;
  for (const line of (match.groups?.head ?? '').split('\n')) {
    const [, label, rest = ''] = FIELD.exec(line) ?? [];
    const name = label?.trim().toLowerCase().replace(/[ -]/g, '_');
    if (name && written.has(name)) throw refusal(`The field ${name} is given twice.`);
    if (name) written.set(name, (current = [rest.trim()]));
    else if (current) current.push(line);
    else if (!/^\s*(#|$)/.test(line)) {
      throw refusal(`"${line.slice(0, 80)}" is no field. Start each line with "name: value".`);
    }
  }
  const fields = new Map([...written].map(([name, lines]) => [name, valueOf(name, lines)]));
  return { fields, body: text.slice(match[0].length).trim() };
}
