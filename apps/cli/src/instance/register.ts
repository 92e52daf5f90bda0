import { Argument, type Command } from 'commander';
import { lazy } from '../options.js';
import { SERVICE_NAMES } from './services.js';

export function registerInstance(program: Command): void {
  program
    .command('start')
    .description('start the local servers and every service, until Ctrl-C')
    .action(lazy(() => import('../commands/start.js'), 'start'));

  program
    .command('serve')
    .description('run the named services against the servers in the settings')
    .addArgument(new Argument('<names...>', 'the services').choices(SERVICE_NAMES))
    .action(lazy(() => import('../commands/serve.js'), 'serve'));

  program
    .command('doctor')
    .description('check the settings, servers and model, and say how to mend each')
    .action(lazy(() => import('../commands/doctor.js'), 'doctor'));
}
