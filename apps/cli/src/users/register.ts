import type { Command } from 'commander';
import { jsonOption, lazy } from '../options.js';

const load = () => import('../commands/users.js');

export function registerUsers(program: Command): void {
  const users = program.command('users').description('list accounts, and reset their passwords');

  users
    .command('list', { isDefault: true })
    .description('list every account, oldest first')
    .addOption(jsonOption())
    .action(lazy(load, 'list'));

  users
    .command('reset-password <name>')
    .description('print a link that sets a new password, once')
    .action(lazy(load, 'resetPassword'));
}
