import { accounts } from './accounts.js';
import { audit } from './audit.js';
import { files } from './files.js';
import { library } from './library.js';
import { providers } from './providers.js';
import { runs } from './runs.js';
import { tables } from './tables.js';
import { teams } from './teams.js';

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
  ...files,
  ...library,
  ...providers,
  ...runs,
  ...tables,
  ...teams,
};
