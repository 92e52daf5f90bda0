import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { root, runStep } from './command.js';
import { install } from './install.js';

/** Each step, with a pattern for the files that it reads and one file that it writes. */
const STEPS = {
  prisma: {
    title: 'Generating the database client',
    command: ['node', 'scripts/prisma-client.js'],
    reads: /^prisma\/schema\//,
    writes: 'libs/platform/src/generated/client.ts',
  },
  codegen: {
    title: 'Generating the API types',
    command: ['npm', 'run', '--silent', 'codegen'],
    reads: /\.graphql$|^codegen\.ts$/,
    writes: 'apps/web/src/generated/graphql.ts',
  },
  server: {
    title: 'Building the server',
    command: ['node', 'scripts/build/server.js'],
    reads: /^(apps\/(?!web\/)|libs\/|scripts\/bundle\.js|\.swcrc|tsconfig)/,
    writes: 'dist/server/waggle.js',
  },
  web: {
    title: 'Building the web interface',
    command: ['npm', 'run', '--silent', 'build:web'],
    reads: /^apps\/web\//,
    writes: 'dist/web/index.html',
  },
};

/** @typedef {keyof typeof STEPS} StepName */

const SOURCE_FOLDERS = ['apps', 'libs', 'prisma', 'scripts'];

function sourceFiles() {
  const nested = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  );
  return [...readdirSync(root), ...nested].filter((file) => !/\.test\.tsx?$/.test(file)).sort();
}

/** @param {RegExp} reads */
function fingerprint(reads) {
  const hash = createHash('sha256');
  for (const file of ['package-lock.json', ...sourceFiles().filter((file) => reads.test(file))]) {
    const path = join(root, file);
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) {
      hash.update(`${file}\0`).update(readFileSync(path));
    }
  }
  return hash.digest('hex');
}

/** @param {StepName} name */
async function runIfStale(name) {
  const { title, command, reads, writes } = STEPS[name];
  const stamp = join(root, '.tmp', 'built', name);
  const current = fingerprint(reads);
  const built = existsSync(join(root, writes)) && existsSync(stamp);
  if (built && readFileSync(stamp, 'utf8') === current) return;

  rmSync(stamp, { force: true });
  await runStep(title, command, { NODE_ENV: 'production' });
  mkdirSync(join(stamp, '..'), { recursive: true });
  writeFileSync(stamp, current);
}

function requireNode() {
  const wanted = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).engines.node.slice(2);
  if (process.versions.node.localeCompare(wanted, 'en', { numeric: true }) >= 0) return;
  console.error(`Waggle needs Node.js ${wanted} or newer, and this is ${process.versions.node}.`);
  process.exit(1);
}

/**
 * Installs, then runs those of the named steps whose sources have changed. By default all.
 * @param {string[]} names
 */
export async function build(names = Object.keys(STEPS)) {
  requireNode();
  await install();
  for (const name of names) await runIfStale(/** @type {StepName} */ (name));
}
