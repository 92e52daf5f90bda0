import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { WaggleError } from '@waggle/contracts';
import { z } from 'zod';
import { citationSettings } from './citations.js';
import { delegationSettings } from './delegation.js';
import { fileSettings } from './files.js';
import { folderSettings } from './folders.js';
import { gatewaySettings } from './gateway.js';
import { instanceSettings } from './instance.js';
import { launcherSettings } from './launcher.js';
import { mcpSettings } from './mcp.js';
import { memorySettings } from './memory.js';
import { modelSettings } from './models.js';
import { runSettings } from './runs.js';
import { sandboxSettings } from './sandbox.js';
import { skillSettings } from './skills.js';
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
  Citations: citationSettings,
  Files: fileSettings,
  Tables: tableSettings,
  Sandbox: sandboxSettings,
  MCP: mcpSettings,
  Memory: memorySettings,
  Web: webSettings,
  Skills: skillSettings,
  'Folders and registered commands': folderSettings,
  'Terminal client': terminalSettings,
};

const schema = z.object({
  ...instanceSettings,
  ...launcherSettings,
  ...gatewaySettings,
  ...modelSettings,
  ...runSettings,
  ...citationSettings,
  ...delegationSettings,
  ...fileSettings,
  ...tableSettings,
  ...sandboxSettings,
  ...mcpSettings,
  ...memorySettings,
  ...skillSettings,
  ...folderSettings,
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
