import { Command } from 'commander';
import { registerApprovals } from './approvals/register.js';
import { registerAudit } from './audit/register.js';
import { registerFiles } from './files/register.js';
import { registerInstance } from './instance/register.js';
import { registerMemory } from './memory/register.js';
import { exitAfter } from './output.js';
import { registerPlugins } from './plugins/register.js';
import { registerRuns } from './runs/register.js';
import { registerSkills } from './skills/register.js';
import { registerTalk } from './talk/register.js';
import { registerUsers } from './users/register.js';

const FEATURES = [
  registerTalk,
  registerApprovals,
  registerRuns,
  registerFiles,
  registerMemory,
  registerSkills,
  registerPlugins,
  registerUsers,
  registerAudit,
  registerInstance,
];

const program = new Command('waggle').description(
  'A self-hosted workbench where a team gives real work to agents',
);
for (const register of FEATURES) register(program);

await exitAfter(program.parseAsync());
