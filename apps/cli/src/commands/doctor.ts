import { messageOf } from '@waggle/contracts';
import { parseSettings, readEnvironment, SETTING_GROUPS } from '@waggle/platform/settings';
import type { Environment } from '@waggle/platform/settings';
import { checksFor, type Check } from '../doctor/checks.js';

interface Finding {
  name: string;
  ok: boolean;
  message: string;
}

async function examine(name: string, check: Check): Promise<Finding> {
  try {
    return { name, ok: true, message: await check() };
  } catch (error) {
    return { name, ok: false, message: messageOf(error).replaceAll('\n', ' ') };
  }
}

function report({ name, ok, message }: Finding): void {
  console.log(`${(ok ? 'ok' : 'FAULT').padEnd(7)}${name.padEnd(18)}${message}`);
  if (!ok) process.exitCode = 1;
}

/** A misspelt name is no fault at start, so it is pointed out here. */
function checkSettings(environment: Environment): string {
  parseSettings(environment);
  const known = Object.values(SETTING_GROUPS).flatMap((group) => Object.keys(group));
  const unknown = Object.keys(environment).filter(
    (name) => name.startsWith('WAGGLE_') && !known.includes(name),
  );
  if (unknown.length === 0) return 'valid';
  return `valid, but these mean nothing to Waggle (see .env.example): ${unknown.join(', ')}`;
}

export async function doctor(): Promise<void> {
  const settings = await examine('Settings', () => checkSettings(readEnvironment()));
  report(settings);
  if (!settings.ok) return;

  const checks = Object.entries(checksFor(parseSettings(readEnvironment())));
  for (const finding of checks.map(([name, check]) => examine(name, check))) report(await finding);
}
