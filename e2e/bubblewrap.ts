import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUBBLEWRAP, findProgram, unprivilegedAccount } from '@waggle/servers';
import { testSettings } from '@waggle/testing';

/** Asked of bubblewrap itself, so that a fault in Waggle's own probe cannot pass for a refusal. */
export async function whyNoBubblewrap() {
  const bwrap = await findProgram(BUBBLEWRAP, testSettings());
  if (!bwrap) return 'it is not installed';
  const args = '--unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc /bin/true';
  const options = { ...unprivilegedAccount(), env: bwrap.env, cwd: '/' };
  const { status, stderr } = spawnSync(bwrap.path, args.split(' '), options);
  return status === 0 ? undefined : String(stderr);
}

/** A folder that bubblewrap's account can enter. Like a hook, it is asked for outside any test. */
export function openFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'waggle-open-')));
  chmodSync(folder, 0o755);
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The settings of a host whose bubblewrap is installed, and may make no namespace. */
export function refusingBubblewrap(path = process.env.PATH) {
  const programs = openFolder();
  const script = `#!/bin/sh
[ "$1" = --version ] && exec echo bubblewrap 0.11.0
echo 'bwrap: No permissions to create a new namespace' >&2
exit 1`;
  writeFileSync(join(programs, 'bwrap'), script, { mode: 0o755 });

  return { PATH: `${programs}:${path}` };
}
