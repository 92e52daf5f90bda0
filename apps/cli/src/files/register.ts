import type { Command } from 'commander';
import { jsonOption, lazy, positiveInteger, workspaceOption } from '../options.js';

const load = () => import('../commands/files.js');

export function registerFiles(program: Command): void {
  const files = program
    .command('files')
    .description('keep and search the library; a <file> is an id, or a name in the library');
  const command = (usage: string, description: string) =>
    files.command(usage).description(description).addOption(workspaceOption());

  command('list', "list the library's documents")
    .option('--mine', 'your uploads outside the library instead')
    .addOption(jsonOption())
    .action(lazy(load, 'list'));
  command('add <paths...>', 'put files into the library, for the whole workspace').action(
    lazy(load, 'add'),
  );
  command('replace <file> <path>', 'upload a new version of a document').action(
    lazy(load, 'replace'),
  );
  command('remove <file>', 'take a document out of the library, and keep it').action(
    lazy(load, 'remove'),
  );
  command('delete <file>', 'erase a file, its versions and all that was made from them').action(
    lazy(load, 'erase'),
  );
  command('get <file>', 'download the original')
    .option('-o, --output <path>', 'a new file (default: standard output)')
    .action(lazy(load, 'get'));
  command('search <words...>', 'find passages in all the files that you may see')
    .option('--limit <count>', 'up to 100', positiveInteger, 10)
    .addOption(jsonOption())
    .action(lazy(load, 'search'));
}
