import { parse, type BashOptions, type Command, type CommandName } from 'just-bash';
import { MENDED, NOT_SIMULATED } from './mended.js';

const GAP = new RegExp(
  `^\\w+: .*((invalid|unrecognized|unknown) (option|predicate|argument|command|date|number|regular)|${NOT_SIMULATED}).*`,
  'im',
);

/**
 * The only commands of a shell. What one of them cannot do is added to `gaps`, since a script may
 * hide the complaint, and go on to count the lines of nothing.
 */
export function shellCommands(names: readonly string[], gaps: Set<string>): BashOptions {
  const customCommands = names.map((name): Command => ({
    name,
    trusted: false,
    async execute(args, { origCommand: own }) {
      if (!own) throw new Error(`just-bash has no ${name}.`);
      const result = await (MENDED[name]?.(args, own) ?? own(args));
      const [gap] = GAP.exec(result.stderr) ?? [];
      if (gap && result.exitCode !== 0) gaps.add(gap);
      return result;
    },
  }));
  return { commands: names as CommandName[], customCommands };
}

function holdsFolderGlob(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const { type, parts } = node as { type?: string; parts?: { type: string; value?: string }[] };
  const isGlob = type === 'Word' && parts?.some((part) => part.type === 'Glob');
  if (isGlob && parts?.at(-1)?.value?.endsWith('/')) return true;
  return Object.values(node).some(holdsFolderGlob);
}

/** just-bash takes a glob that ends in a slash for one without, which matches files too. */
export function gapIn(script: string): string | undefined {
  try {
    if (!/[*?\]]\S*\//.test(script) || !holdsFolderGlob(parse(script))) return undefined;
  } catch {
    // The shell reports what cannot be parsed.
    return undefined;
  }
  return `bash: a glob that ends in / ${NOT_SIMULATED}. Use find -type d.`;
}
