import type { Command } from 'commander';
import { enumOption, jsonOption, lazy, positiveInteger, workspaceOption } from '../options.js';

const load = () => import('../commands/memory.js');
const KINDS = ['fact', 'decision', 'experience', 'follow-up'];

export function registerMemory(program: Command): void {
  const memory = program.command('memory').description("read and change the workspace's memory");
  const command = (name: string, description: string, isDefault = false) =>
    memory.command(name, { isDefault }).description(description).addOption(jsonOption());
  const changing = (name: string, description: string) =>
    command(`${name} <id>`, description).requiredOption(
      '-r, --revision <number>',
      'the latest revision, which you have read',
      positiveInteger,
    );

  command('list [words...]', 'show the newest entries, or the best for some words', true)
    .alias('search')
    .addOption(enumOption('--kind <kind>', 'only of this kind', KINDS))
    .option('--deleted', 'the deleted entries')
    .option('--limit <number>', 'how many', positiveInteger, 30)
    .addOption(workspaceOption())
    .action(lazy(load, 'list'));

  command('add <text>', 'add an entry')
    .addOption(enumOption('--kind <kind>', 'by default a fact', KINDS))
    .option('--due <YYYY-MM-DD>', 'of a follow-up')
    .addOption(workspaceOption())
    .action(lazy(load, 'add'));

  changing('edit', 'change an entry')
    .option('--text <text>', 'its new text')
    .addOption(enumOption('--kind <kind>', 'its new kind', KINDS))
    .option('--due <YYYY-MM-DD>', 'of a follow-up')
    .option('--done', 'the follow-up is done')
    .option('--no-done', 'it is open again')
    .action(lazy(load, 'edit'));

  changing('delete', 'delete an entry, which can be restored').action(lazy(load, 'remove'));

  changing('restore', 'bring a deleted entry back')
    .option('--to <number>', 'also bring back what this revision said', positiveInteger)
    .action(lazy(load, 'restore'));

  command('history <id>', "show an entry's revisions").action(lazy(load, 'history'));

  command('proposals', 'show what agents have proposed to you')
    .addOption(workspaceOption())
    .action(lazy(load, 'proposals'));

  command('accept <id>', 'make a proposal an entry').action(lazy(load, 'accept'));
  memory.command('dismiss <id>').description('turn a proposal down').action(lazy(load, 'dismiss'));
}
