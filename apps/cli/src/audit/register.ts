import { Option, type Command } from 'commander';
import { jsonOption, lazy, workspaceOption } from '../options.js';

const load = () => import('../commands/audit.js');

export function registerAudit(program: Command): void {
  const audit = program.command('audit').description('verify and export the audit logs');

  audit
    .command('verify')
    .description('check that no entry was changed, and print the head of each log')
    .addOption(
      new Option(
        '-w, --workspace <name>',
        'only its log (default: every log, which takes an instance admin)',
      ),
    )
    .addOption(
      new Option('--file <path>', 'check an export, without an instance').conflicts('workspace'),
    )
    .option('--head <heads...>', 'from earlier checks: the logs must still hold them')
    .addOption(jsonOption())
    .action(lazy(load, 'verify'));

  audit
    .command('export')
    .description("save a workspace's log, or as much of it as you may see")
    .addOption(workspaceOption())
    .addOption(new Option('--instance', "the instance's own log instead").conflicts('workspace'))
    .addOption(
      new Option('--format <format>', 'only jsonl can be verified').choices(['jsonl', 'csv']),
    )
    .option('--person <name>', 'only what this user did')
    .option('--action <action>', 'such as member.joined, or just member')
    .option('--since <time>', 'such as 2027-01-31T09:00:00Z, or a day in UTC')
    .option('--before <time>', 'the same, and exclusive')
    .option('--text <text>', 'a part of the subject')
    .option('-o, --output <path>', 'a new file (default: standard output)')
    .action(lazy(load, 'exportLog'));
}
