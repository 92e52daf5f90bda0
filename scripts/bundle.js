import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');

export const WAGGLE = { in: 'apps/cli/src/main.ts', out: 'waggle' };

/**
 * esbuild drops the decorator metadata that Nest injects by, so swc compiles and esbuild links.
 * @type {import('esbuild').Plugin}
 */
const swc = {
  name: 'swc',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, { cwd: root, sourceMaps: 'inline' });
      return { contents: code, loader: 'js' };
    });
  },
};

/** A file named NAME.entry.ts runs in a thread or process of its own, as NAME.entry.js. */
function findEntries() {
  return ['apps', 'libs'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.entry.ts'))
      .map((file) => ({ in: join(root, folder, file), out: basename(file, '.ts') })),
  );
}

/**
 * Bundles into one flat folder, which must lie inside the checkout to find node_modules.
 * @param {string} outdir
 * @param {{ in: string, out: string }[]} programs
 */
export async function bundle(outdir, programs = [WAGGLE]) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: [...programs, ...findEntries()],
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    keepNames: true,
    sourcemap: true,
    plugins: [swc],
    logLevel: 'warning',
  });
}
