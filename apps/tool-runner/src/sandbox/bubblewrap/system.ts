import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { folderPath } from '@waggle/knowledge';
import { packagePath, type Settings } from '@waggle/platform/settings';
import { listIfPresent } from '@waggle/servers';
import { isWithin } from '../../folder/folder.js';

export const PATH = '/opt/bin:/usr/local/bin:/usr/bin:/bin';

/** Not all of /usr: applications, with their settings, are often installed in /usr/src. */
export const PROGRAMS = [
  ...['/usr/bin', '/usr/lib', '/usr/lib64', '/usr/libexec', '/usr/share'],
  ...['/usr/local/bin', '/usr/local/lib', '/bin', '/lib', '/lib64'],
  ...['/etc/alternatives', '/etc/ld.so.cache', '/etc/fonts'],
];

/** Waggle's own folders and those of workspaces, which no sandbox sees among the host's programs. */
export function privateFolders(settings: Settings): string[] {
  const { WAGGLE_DATA_DIR, WAGGLE_FOLDER_ROOTS = [] } = settings;
  return [
    WAGGLE_DATA_DIR,
    folderPath(settings),
    packagePath(),
    process.cwd(),
    ...WAGGLE_FOLDER_ROOTS,
  ];
}

/** The real path of a program of the host's. */
export function findCommand(name: string): string | undefined {
  const paths = ['/usr/local/bin', '/usr/bin', '/bin'].map((folder) => join(folder, name));
  const path = paths.find((candidate) => existsSync(candidate));
  return path && realpathSync(path);
}

/** Where a system keeps its libraries apart, the programs in /usr/lib can be left out. */
function libraries(): string[] {
  const apart = listIfPresent('/usr/lib').filter((name) => /-linux-|^ld-|^locale$/.test(name));
  const folders = apart.some((name) => name.includes('-linux-gnu'))
    ? apart.map((name) => `/usr/lib/${name}`)
    : ['/usr/lib'];
  return [...folders, '/usr/lib64', '/lib', '/lib64'];
}

/** Shows these paths of the host read-only, except for the `hidden` folders inside them. */
export function show(paths: string[], hidden: string[]): string[] {
  const present = paths.filter((path) => existsSync(path));
  const covered = [...new Set(hidden.filter(existsSync).map((path) => realpathSync(path)))]
    .filter((folder) => present.some((path) => path !== folder && isWithin(path, folder)))
    .filter((folder, _, all) => !all.some((other) => other !== folder && isWithin(other, folder)));
  return [
    ...present.flatMap((path) =>
      lstatSync(path).isSymbolicLink()
        ? ['--symlink', readlinkSync(path), path]
        : ['--ro-bind', path, path],
    ),
    ...covered.flatMap((folder) => ['--tmpfs', folder, '--remount-ro', folder]),
  ];
}

/** No privileges, no network, and nothing left once the service is gone. */
export const ISOLATION = [
  ...['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--new-session', '--hostname', 'sandbox', '--clearenv'],
];

/** bubblewrap's arguments for all of the host's programs, and for their libraries alone. */
export function systemArguments(hidden: string[]): { programs: string[]; libraries: string[] } {
  return { programs: show(PROGRAMS, hidden), libraries: show(libraries(), hidden) };
}
