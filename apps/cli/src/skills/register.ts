import { Option, type Command } from 'commander';
import { jsonOption, lazy, workspaceOption } from '../options.js';

const remote = () => import('../commands/skills.js');
const local = () => import('../commands/skill-files.js');

const MODES = ['instructions', 'builtin_tool', 'deterministic', 'generated'];

export function registerSkills(program: Command): void {
  const skills = program.command('skills').description('list, start, check and try skills');

  skills
    .command('list')
    .description("a workspace's skills, with the errors of the broken ones")
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(lazy(remote, 'list'));

  skills
    .command('new <name>')
    .description('start a skill as a copy of a built-in one')
    .addOption(new Option('--mode <mode>', 'how it runs').choices(MODES).default('deterministic'))
    .option('--dir <folder>', 'where to put it (default: WAGGLE_SKILLS_DIR)')
    .action(lazy(local, 'create'));

  skills
    .command('check [path]')
    .description('check a contract, folder or zip without an instance (default: WAGGLE_SKILLS_DIR)')
    .addOption(jsonOption())
    .action(lazy(local, 'check'));

  skills
    .command('try <name> [input]')
    .description('run a script skill on a JSON object, or on a message')
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(lazy(remote, 'trial'));
}
