import { Argument, type Command } from 'commander';
import { enumParser, following, jsonOption, lazy, workspaceOption } from '../options.js';

const load = () => import('../commands/approvals.js');
const OUTCOMES = ['happened', 'run-again', 'give-up'];

function deciding(command: Command): Command {
  return following(command)
    .argument('<id>', 'of the approval')
    .option('--reason <text>', 'told to the model')
    .option('--no-follow', 'only decide, and do not wait for the run');
}

export function registerApprovals(program: Command): void {
  const approvals = program.command('approvals').description('decide what runs are waiting for');

  approvals
    .command('list', { isDefault: true })
    .description('show what waits for your decision')
    .addOption(workspaceOption())
    .addOption(jsonOption())
    .action(lazy(load, 'list'));

  deciding(approvals.command('approve'))
    .description('let a call run, and follow its run')
    .option('--for-run', 'also allow this write tool for the rest of the run')
    .action(lazy(load, 'approve'));

  deciding(approvals.command('deny'))
    .description('refuse a call, and follow its run')
    .action(lazy(load, 'deny'));

  deciding(approvals.command('settle'))
    .description('say what became of a call that was cut off, and follow its run')
    .addArgument(new Argument('<outcome>', OUTCOMES.join(', ')).argParser(enumParser(OUTCOMES)))
    .action(lazy(load, 'settle'));

  approvals
    .command('revoke')
    .description('take back a tool that was allowed for a run')
    .argument('<run>')
    .argument('<tool>')
    .action(lazy(load, 'revoke'));
}
