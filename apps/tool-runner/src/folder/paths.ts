import { posix } from 'node:path';
import { WaggleError } from '@waggle/contracts';

/** A model's path in its plain form: relative, with no `.` or `..`, and empty for the top level. */
export function cleanPath(given: string): string {
  const path = posix.normalize(given.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  if (/^(\/|~\/|[a-z]:\/|\.\.(\/|$))/i.test(path) || path.includes('\0')) {
    throw new WaggleError(
      'BAD_USER_INPUT',
      `${JSON.stringify(given)} is not a path inside the workspace. Give a relative one, as list_dir shows them.`,
    );
  }
  return path === '.' ? '' : path;
}

/** Also the answer for what is hidden, so that it reveals nothing. */
export function noSuchPath(path: string): WaggleError {
  return new WaggleError(
    'NOT_FOUND',
    `There is no ${JSON.stringify(path)}. Use list_dir to see what there is.`,
  );
}

const DISK_FAULTS: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'it already exists',
  ENAMETOOLONG: 'the name is too long',
};

/** Rethrows a file system's error without its message, which holds the host's own paths. */
export function diskFault(action: string, path: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof Error) || !('syscall' in error) || !('code' in error)) throw error;
    const cause = DISK_FAULTS[String(error.code)] ?? String(error.code);
    throw new WaggleError('CONFLICT', `Cannot ${action} ${JSON.stringify(path)}: ${cause}.`);
  };
}
