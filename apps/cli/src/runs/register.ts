import type { Command } from 'commander';
import {
  enumOption,
  following,
  jsonOption,
  lazy,
  positiveInteger,
  workspaceOption,
} from '../options.js';

const load = () => import('../commands/runs.js');
const STATUSES = ['queued', 'running', 'waiting', 'completed', 'failed', 'cancelled'];

export function registerRuns(program: Command): void {
  const runs = program.command('runs').description('inspect, control, export and import runs');

  runs
    .command('list', { isDefault: true })
    .description('list your runs, newest first')
    .addOption(enumOption('--status <status>', 'only those that are', STATUSES))
    .option('-n, --limit <count>', 'how many', positiveInteger, 20)
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(lazy(load, 'list'));

  runs
    .command('show <id>')
    .description("print a run's steps, answer and sources")
    .option('--step <number>', "print that step's exact request and reply instead", positiveInteger)
    .addOption(jsonOption())
    .action(lazy(load, 'show'));

  following(runs.command('follow <id>'))
    .description('watch a run to its end')
    .action(lazy(load, 'follow'));

  following(runs.command('retry <id>'))
    .description('go on from the last good step of a failed or cancelled run')
    .action(lazy(load, 'retry'));

  following(runs.command('start <id>'))
    .description('start a plan of research that waits for review')
    .action(lazy(load, 'start'));

  runs.command('cancel <id>').description('stop a run and its tasks').action(lazy(load, 'cancel'));

  runs
    .command('download <id> [name]')
    .description('save the files that a run made, or one of them')
    .option('-o, --output <folder>', 'where to (default: the current folder)')
    .action(lazy(load, 'download'));

  runs
    .command('report <id>')
    .description("save a run's answer with its sources, as Markdown or for Word")
    .addOption(
      enumOption('--format <format>', 'by default as the output ends, else md', ['md', 'docx']),
    )
    .option('-o, --output <path>', '- for standard output (default: waggle-answer-ID.FORMAT)')
    .action(lazy(load, 'report'));

  runs
    .command('export <id>')
    .description('save a run, with what it read of files, as one file')
    .option('-o, --output <path>', '- for standard output (default: waggle-run-ID.json)')
    .action(lazy(load, 'exportRun'));

  runs
    .command('import <file>')
    .description('open an exported run for reading, and print its id')
    .addOption(workspaceOption())
    .action(lazy(load, 'importRun'));
}
