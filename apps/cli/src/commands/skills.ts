import { messageOf, WaggleError } from '@waggle/contracts';
import { withSession, type SessionOptions } from '../api/session.js';
import { SkillsDocument, TrySkillDocument } from '../generated/graphql.js';
import { print, printJson, progress } from '../output.js';
import { inWords, oneLine } from '../terminal/text.js';

interface Options extends SessionOptions {
  json?: boolean;
}

export function list(options: Options): Promise<void> {
  return withSession(options, async ({ api, workspaceId }) => {
    const { skills } = await api.request(SkillsDocument, { workspaceId });
    if (options.json) return printJson(skills);
    const width = Math.max(...skills.map(({ name }) => name.length));
    for (const { name, origin, mode, description, path, error } of skills) {
      const kind = error || !mode ? 'BROKEN' : mode.toLowerCase();
      const about = error ? oneLine(`${path}: ${error}`) : oneLine(description, 100);
      print([name.padEnd(width), inWords(origin).padEnd(9), kind.padEnd(13), about].join('  '));
    }
  });
}

function inputOf(written?: string): unknown {
  if (!written?.trimStart().startsWith('{')) return { message: written };
  try {
    return JSON.parse(written);
  } catch (error) {
    throw new WaggleError('BAD_USER_INPUT', `The input is not valid JSON (${messageOf(error)}).`);
  }
}

export function trial(name: string, written: string | undefined, options: Options): Promise<void> {
  const input = inputOf(written);
  return withSession(options, async ({ api, workspaceId }) => {
    const { trySkill: result } = await api.once(TrySkillDocument, { workspaceId, name, input });
    if (!result.ok) process.exitCode = 1;
    if (options.json) return printJson(result);
    if (result.output || !result.ok) progress(result.text);
    if (result.output ?? result.ok) print(result.output ?? result.text);
  });
}
