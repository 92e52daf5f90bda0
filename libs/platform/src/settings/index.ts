import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { WaggleError } from '@waggle/contracts';
import { z } from 'zod';
import { fileSettings } from './files.js';
import { gatewaySettings } from './gateway.js';
import { instanceSettings } from './instance.js';
import { launcherSettings } from './launcher.js';
import { modelSettings } from './models.js';
import { runSettings } from './runs.js';
import { sandboxSettings } from './sandbox.js';
import { tableSettings } from './tables.js';
import { terminalSettings } from './terminal.js';
import { webSettings } from './web.js';

export { packagePath } from '../package-path.js';

/** Every setting, under the heading that `.env.example` lists it by. */
export const SETTING_GROUPS = {
  Instance: instanceSettings,
  Launcher: launcherSettings,
  Gateway: gatewaySettings,
  Models: modelSettings,
  Runs: runSettings,
  Files: fileSettings,
  Tables: tableSettings,
  Sandbox: sandboxSettings,
  Web: webSettings,
  'Terminal client': terminalSettings,
};

const schema = z.object({
  ...instanceSettings,
  ...launcherSettings,
  ...gatewaySettings,
  ...modelSettings,
  ...runSettings,
  ...fileSettings,
  ...tableSettings,
  ...sandboxSettings,
  ...terminalSettings,
  ...webSettings,
});

type Values = Readonly<z.infer<typeof schema>>;
export type Environment = Record<string, string | undefined>;

/** The validated settings. A class, so that it can be injected. */
export class Settings extends (class {} as new () => Values) {}

/** A blank value counts as unset. Errors never repeat a value, since it may be a secret. */
export function parseSettings(environment: Environment): Settings {
  const given = Object.entries(environment)
    .map(([name, value]) => [name, value?.trim()])
    .filter(([, value]) => value);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;

  const faults = result.error.issues.map(
    (issue) => `${String(issue.path[0])} must be ${issue.message}.`,
  );
  throw new WaggleError('BAD_USER_INPUT', [...new Set(faults)].join('\n'));
}

/** The environment, over the `.env` file of the working folder. */
export function readEnvironment(): Environment {
  const file = existsSync('.env') ? new TextDecoder().decode(readFileSync('.env')) : '';
  return { ...(parseEnv(file) as Environment), ...process.env };
}

type ServerUrl = 'WAGGLE_DATABASE_URL' | 'WAGGLE_REDIS_URL' | 'WAGGLE_NATS_URL';

export function serverUrl(settings: Settings, name: ServerUrl): string {
  const value = settings[name];
  if (value) return value;
  throw new WaggleError(
    'BAD_USER_INPUT',
    `${name} is not set. Set it, or use "waggle start", which starts the servers too.`,
  );
}
