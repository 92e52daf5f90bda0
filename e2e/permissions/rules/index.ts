import { accounts } from './accounts.js';
import { audit } from './audit.js';
import { delegation } from './delegation.js';
import { files } from './files.js';
import { folders } from './folders.js';
import { library } from './library.js';
import { mcp } from './mcp.js';
import { memory } from './memory.js';
import { plugins } from './plugins.js';
import { providers } from './providers.js';
import { runs } from './runs.js';
import { skills } from './skills.js';
import { tables } from './tables.js';
import { teams } from './teams.js';
import { web } from './web.js';

/**
 * Who may call each operation and route: one case, or a list of them.
 *
 * - `who`: a key of `ADMITTED` in walk.test.ts.
 * - `given(world, person)`: its arguments, beside `workspaceId`; for a route, parameters and `body`.
 * - `fails`: the code that the admitted get, where it cannot succeed here.
 * - `after(world, person)`: undoes what later cases cannot do without.
 */
export const RULES = {
  ...accounts,
  ...audit,
  ...delegation,
  ...files,
  ...library,
  ...folders,
  ...mcp,
  ...memory,
  ...plugins,
  ...providers,
  ...runs,
  ...skills,
  ...tables,
  ...teams,
  ...web,
};
