import type { Command } from 'commander';
import { jsonOption, lazy, workspaceOption } from '../options.js';

const load = () => import('../commands/plugins.js');

export function registerPlugins(program: Command): void {
  const plugins = program.command('plugins').description("manage a workspace's plugins");
  const command = (name: string, description: string) =>
    plugins
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(workspaceOption())
      .addOption(jsonOption());

  command('list', 'show them, with their parts').action(lazy(load, 'list'));
  command('install <path>', 'install a folder or a zip').action(lazy(load, 'install'));
  command('update <path>', 'replace the plugin of the same name').action(lazy(load, 'update'));
  command('enable <name>', 'turn one on').action(lazy(load, 'enable'));
  command('disable <name>', 'turn one off, and keep it').action(lazy(load, 'disable'));
  command('remove <name>', 'remove one').action(lazy(load, 'remove'));
}
