import type { Command } from 'commander';
import {
  approvalOption,
  enumOption,
  jsonOption,
  lazy,
  positiveInteger,
  workspaceOption,
} from '../options.js';

function talking(command: Command): Command {
  const collect = (path: string, earlier: string[] = []) => [...earlier, path];
  return command
    .option('-f, --file <path>', 'attach a file; repeat it for more', collect)
    .option('-c, --continue [id]', 'go on in this conversation, or else in your latest')
    .option('-a, --agent <name>', "who answers (default: the conversation's, or the built-in one)")
    .addOption(enumOption('--mode <mode>', 'how to work', ['auto', 'chat', 'research', 'plan']))
    .option('--review-plan', 'a plan of research waits until you start it')
    .addOption(enumOption('--search <when>', 'web search', ['auto', 'force', 'off']))
    .addOption(enumOption('--swarm <kind>', 'sub-agents', ['off', 'star', 'mesh']))
    .option('--max-tokens <count>', 'the budget of each run, with its tasks', positiveInteger)
    .addOption(approvalOption())
    .addOption(workspaceOption());
}

export function registerTalk(program: Command): void {
  talking(program.command('ask'))
    .description('ask one question, and print the answer with its sources')
    .argument('[question]', 'read from standard input if left out')
    .addOption(jsonOption())
    .action(lazy(() => import('../commands/ask.js'), 'ask'));

  talking(program.command('chat'))
    .description('hold a conversation in the terminal')
    .action(lazy(() => import('../commands/chat.js'), 'chat'));
}
