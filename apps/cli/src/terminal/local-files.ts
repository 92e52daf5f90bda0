import { getSystemErrorMap } from 'node:util';
import { messageOf, WaggleError } from '@waggle/contracts';

/** Turns a failure of the file system into one line, such as "Cannot read a.txt: permission denied." */
export async function withFile<Result>(
  verb: 'read' | 'write',
  path: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof WaggleError) throw cause;
    const { errno = 0, code } = cause as NodeJS.ErrnoException;
    const described = getSystemErrorMap().get(errno)?.[1] ?? messageOf(cause);
    const reason = code === 'EISDIR' ? 'it is a folder' : described;
    throw new WaggleError('BAD_USER_INPUT', `Cannot ${verb} ${path}: ${reason}.`, { cause });
  }
}
