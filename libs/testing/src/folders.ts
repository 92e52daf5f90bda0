import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Stack } from './stack/start-stack.js';

type Files = Record<string, string | Uint8Array>;
type Admin = Pick<Stack, 'client' | 'workspaceId'>;

/** Runs git as a person would, with none of this machine's configuration. */
export function git(folder: string, args: string[], input?: Uint8Array): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const options = { cwd: folder, env, input, encoding: 'utf8', stdio: 'pipe' } as const;
  return execFileSync('git', [...identity, ...args], options);
}

export function putFiles(folder: string, files: Files): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** With these files as its one commit. */
export function makeRepository(folder: string, files: Files): string {
  putFiles(folder, files);
  git(folder, ['init', '-q', '-b', 'main']);
  git(folder, ['add', '-A']);
  git(folder, ['commit', '-q', '-m', 'Start']);
  return folder;
}

/** Gives its id. */
export async function attachFolder({ client, workspaceId }: Admin, path: string, name?: string) {
  const { folder } = await client.query<{ folder: { id: string } }>(
    `mutation ($workspaceId: ID!, $path: String!, $name: String) {
      folder: attachFolder(workspaceId: $workspaceId, path: $path, name: $name) { id }
    }`,
    { workspaceId, path, name },
  );
  return folder.id;
}

/** Gives its id. By default it is a WRITE command of the pack `test`. */
export async function registerCommand(
  { client, workspaceId }: Admin,
  given: { name: string; command: string } & Record<string, unknown>,
  secrets?: { name: string; value?: string }[],
) {
  const input = { description: 'Runs a command.', risk: 'WRITE', capability: 'test', ...given };
  const { command } = await client.query<{ command: { id: string } }>(
    `mutation ($workspaceId: ID!, $input: CommandInput!, $secrets: [CommandSecretInput!]) {
      command: registerCommand(workspaceId: $workspaceId, input: $input, secrets: $secrets) { id }
    }`,
    { workspaceId, input, secrets },
  );
  return command.id;
}
