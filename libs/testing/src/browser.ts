import { join } from 'node:path';
import { CHROMIUM, obtainPrograms } from '@waggle/servers';
import type { Browser } from 'playwright-core';
import { testSettings } from './environment.js';

/** A headless Chromium, installed or fetched. The caller closes it. */
export async function openBrowser(): Promise<Browser> {
  const [{ chromium }, [program]] = await Promise.all([
    import('playwright-core'),
    obtainPrograms([CHROMIUM], testSettings()),
  ]);
  // A fetched browser brings a font, for systems that have none.
  const fonts = program?.tree && { XDG_DATA_HOME: join(program.tree, 'usr', 'share') };
  return chromium.launch({
    executablePath: program?.path,
    env: { ...process.env, ...program?.env, ...fonts },
    args: ['--disable-gpu', '--disable-quic'],
  });
}
