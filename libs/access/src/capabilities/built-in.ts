import { DEFAULT_JOB, WEB_RULES } from '@waggle/contracts';
import type { Job, Pack } from './packs.js';

function pack(name: string, description: string, rest: Partial<Pack>): Pack {
  const empty = { requires: [], conflicts: [], allow: [], deny: [], approvers: [] };
  return { name, description, priority: 0, adminsOnly: false, ...empty, ...rest };
}

/** A team's own system is reached through an MCP server whose name starts with the pack's. */
function system(name: string, description: string): Pack {
  return pack(name, description, { priority: 10, allow: [`mcp:${name}*`] });
}

function tools(...patterns: string[]): string[] {
  return patterns.map((pattern) => `tool:${pattern}`);
}

/** Every workspace has these, until it saves one of its own under the same name. */
export const BUILT_IN_PACKS: Pack[] = [
  pack('read', 'Read, search and query files, and tell the time.', {
    allow: tools('search_knowledge', 'list_dir', 'read_file', 'query_table', 'current_time'),
  }),
  pack('write', 'Create files in the workspace folder.', {
    requires: ['read'],
    allow: tools('write_file'),
  }),
  pack('sandbox', 'Run read-only commands and code in a sandbox.', {
    requires: ['read'],
    allow: tools('run_command', 'run_code'),
  }),
  pack('web', 'Search the web, and read its pages.', { allow: WEB_RULES }),
  pack('delegate', 'Hand work to other agents.', { allow: tools('run_tasks') }),
  pack('skills', 'Use skills.', { allow: ['skill:*'] }),
  pack('code', 'Edit files.', { requires: ['write'], allow: tools('edit_file') }),
  pack('git', 'Inspect and commit changes.', { requires: ['read'], allow: tools('git_*') }),
  pack('test', 'Run the tests.', { requires: ['read'] }),
  pack('no-release', 'Never deploy or release, whatever else grants it.', {
    deny: ['mcp:deploy*', 'mcp:release*', ...tools('deploy*', 'release*')],
  }),
  system('deploy', 'Deploy and release.'),
  system('monitor', 'Watch running systems.'),
  system('logs', 'Read the logs of running systems.'),
  system('crm', 'Work with customer records.'),
  system('email', 'Read and send email.'),
];

const EVERYDAY = ['read', 'web', 'sandbox', 'delegate', 'skills'];

export const BUILT_IN_JOBS: Job[] = [
  { name: DEFAULT_JOB, description: 'Everyday work.', packs: [...EVERYDAY, 'write'] },
  {
    name: 'engineering',
    description: 'Changes and tests code, and does not release it.',
    packs: [...EVERYDAY, 'code', 'git', 'test', 'no-release'],
  },
  {
    name: 'operations',
    description: 'Deploys and watches systems, and does not change code.',
    packs: [...EVERYDAY, 'deploy', 'monitor', 'logs'],
  },
  { name: 'sales', description: 'Works with customers.', packs: [...EVERYDAY, 'crm', 'email'] },
];
