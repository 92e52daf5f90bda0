import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

export interface Account {
  uid: number;
  gid: number;
}

let nobody: Account | undefined;

/** Whom to run a program as that refuses root. Nothing, when we are not root. */
export function unprivilegedAccount(): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return (nobody ??= { uid: id('-u'), gid: id('-g') });
}

/** Whether every user may enter the folder. One that is yet to be made takes after its parent. */
export function isOpenToAll(folder: string): boolean {
  if (!existsSync(folder)) return isOpenToAll(dirname(folder));
  const path = realpathSync(folder);
  return (statSync(path).mode & 0o001) !== 0 && (path === '/' || isOpenToAll(dirname(path)));
}
