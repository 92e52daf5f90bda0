import { ROOT_AGENT } from '@waggle/contracts';
import { refuse } from '../delegation.js';

const NAME = /^[a-z0-9_]+$/;
const NAME_LENGTH = 64;

function isName(name: string): boolean {
  return NAME.test(name) && name !== 'root' && name.length <= NAME_LENGTH;
}

export function childPath(parent: string, name: string): string {
  if (isName(name)) return `${parent}/${name}`;
  return refuse(
    `task_name must be up to ${NAME_LENGTH} lowercase letters, digits and underscores, and not "root". Choose a name such as "check_logs".`,
  );
}

/** A target is an absolute path, or a path below the caller. */
export function resolvePath(caller: string, target: string, field = 'target'): string {
  const path = target.startsWith('/') ? target : `${caller}/${target}`;
  const [, top, ...names] = path.split('/');
  if (`/${top}` === ROOT_AGENT && names.every(isName)) return path;
  return refuse(
    `The ${field} ${JSON.stringify(target.slice(0, 200))} is no valid path. Give one that starts with /root, or the name of a child of yours, without dots, empty parts or a slash at the end.`,
  );
}

/** Levels below the root. */
export function depthOf(path: string): number {
  return path.split('/').length - 2;
}
