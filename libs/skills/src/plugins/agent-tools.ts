import type { Narrowing } from '@waggle/contracts';
import type { FrontMatter } from '../contract/front-matter.js';

const tools = (...names: string[]) => names.map((name) => `tool:${name}`);
const DELEGATING = tools('run_tasks', 'spawn_subagent', 'wait_subagent', 'agent_*');

/** The name that a plugin's skills have, and its MCP tools do not. */
export const skillsOfPlugin = (plugin: string) => `plugin:${plugin}/skills`;

/** Claude Code's tools, in lower case, with the rules of those that do their work here. */
const RULES = new Map([
  ['read', tools('read_file', 'list_dir', 'query_table')],
  ['ls', tools('list_dir')],
  ['glob', tools('list_dir')],
  ['grep', tools('search_knowledge', 'run_command')],
  ['write', tools('write_file')],
  ['edit', tools('edit_file')],
  ['multiedit', tools('edit_file')],
  ['bash', [...tools('run_command', 'run_code', 'git_*'), 'command:*']],
  ['websearch', tools('web_search')],
  ['webfetch', tools('read_page')],
  ['task', DELEGATING],
  ['agent', DELEGATING],
  ['skill', ['skill:*', skillsOfPlugin('*')]],
]);

export const TOOL_FIELDS = ['tools', 'disallowedtools', 'disallowed_tools'];

/** A name, and what it may have in brackets, as in `Bash(git diff:*)`. */
const ENTRY = /([^\s,;，；、()[\]"']+)(\([^)]*\))?/g;

function rulesFor(name: string): string[] {
  const [, server, tool] = /^mcp__(?:plugin_[^_]+_)?(.+?)(?:__(.+))?$/.exec(name) ?? [];
  if (server) return [`mcp:${server}${tool ? `/${tool}` : ''}`];
  if (name === '*') return ['*'];
  return RULES.get(name.toLowerCase()) ?? (/^[a-z]+(_[a-z*]+)+$/.test(name) ? tools(name) : []);
}

function entriesIn(written: string | string[] = []) {
  return [...[written].flat().join(',').matchAll(ENTRY)].map(([whole, name = '', part]) => ({
    whole,
    rules: rulesFor(name),
    isPart: Boolean(part),
  }));
}

/** In doubt the agent gets less: a part of a tool grants none of it, and denies all of it. */
export function narrowingOf({ fields }: FrontMatter): { narrowing: Narrowing; unknown: string[] } {
  const [allowed, ...denied] = TOOL_FIELDS.map((name) => fields.get(name));
  const entries = entriesIn(allowed);
  const isKnown = ({ rules, isPart }: (typeof entries)[number]) => rules.length > 0 && !isPart;
  const only = entries.filter(isKnown).flatMap(({ rules }) => rules);
  const without = denied.flatMap((each) => entriesIn(each)).flatMap(({ rules }) => rules);
  return {
    narrowing: {
      only: allowed ? [...new Set(only)] : undefined,
      without: without.length > 0 ? [...new Set(without)] : undefined,
    },
    unknown: entries.filter((entry) => !isKnown(entry)).map(({ whole }) => whole),
  };
}
