import { Argument, Command } from 'commander';
import { SERVICE_NAMES, type ServiceName } from './instance/services.js';
import { exitAfter } from './output.js';

// A command's code is imported only when it runs, which keeps --help quick.
const program = new Command('waggle').description(
  'A self-hosted workbench where a team gives real work to agents',
);

program
  .command('start')
  .description('start the local servers and every service, until Ctrl-C')
  .action(async () => (await import('./commands/start.js')).start());

program
  .command('serve')
  .description('run the named services against the servers in the settings')
  .addArgument(new Argument('<names...>', 'the services').choices(SERVICE_NAMES))
  .action(async (names: ServiceName[]) => (await import('./commands/serve.js')).serve(names));

program
  .command('doctor')
  .description('check the settings, servers and model, and say how to mend each')
  .action(async () => (await import('./commands/doctor.js')).doctor());

await exitAfter(program.parseAsync());
