import { spawnSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUBBLEWRAP, findProgram, unprivilegedAccount } from '@waggle/servers';
import { tempFolder, testSettings } from '@waggle/testing';

/** Asked of bubblewrap itself, so that a fault in Waggle's own probe cannot pass for a refusal. */
export async function whyNoBubblewrap() {
  const bwrap = await findProgram(BUBBLEWRAP, testSettings());
  if (!bwrap) return 'it is not installed';
  const args = '--unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc /bin/true';
  const options = { ...unprivilegedAccount(), env: bwrap.env, cwd: '/' };
  const { status, stderr } = spawnSync(bwrap.path, args.split(' '), options);
  return status === 0 ? undefined : String(stderr);
}

/** The settings of a host whose bubblewrap is installed, and may make no namespace. */
export function refusingBubblewrap(path = process.env.PATH) {
  const programs = tempFolder();
  const script = `#!/bin/sh
[ "$1" = --version ] && exec echo bubblewrap 0.11.0
echo 'bwrap: No permissions to create a new namespace' >&2
exit 1`;
  writeFileSync(join(programs, 'bwrap'), script, { mode: 0o755 });
  chmodSync(programs, 0o755);
  return { PATH: `${programs}:${path}` };
}
