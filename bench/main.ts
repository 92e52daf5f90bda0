import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { describeMachine, loadAverage } from './machine.js';
import { startScriptedModel } from './model/scripted-model.js';
import { Report } from './report.js';
import { Rig, SIDE_NAMES, type RigOptions } from './rig.js';
import { SCENARIOS } from './scenarios/index.js';

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

async function bench(names: string[], options: RigOptions): Promise<void> {
  if (process.platform !== 'linux' && !options.smoke) {
    program.error('The benchmark reads CPU time from /proc, so it needs Linux.');
  }
  process.setMaxListeners(0); // Each local server listens for the exit.
  const loadBefore = loadAverage();
  const report = new Report();
  const rig = new Rig(await startScriptedModel(), options);
  let interrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      interrupted = true;
      void rig.stop().then(() => process.exit(1));
    });
  }

  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.error(`${name} (load average ${loadAverage()})`);
    try {
      await scenario(rig, report);
    } catch (error) {
      if (!interrupted) console.error(`${name} failed:`, error);
      process.exitCode = 1;
    }
    if (interrupted) return;
  }
  await rig.stop();

  const load = `Load average ${loadBefore} before and ${loadAverage()} after`;
  console.log(`${await describeMachine()}. ${load}. Rounds: ${options.rounds}.\n`);
  console.log(report.toString());
}

const program = new Command('npm run bench --')
  .description('Measures Waggle, and prints Markdown tables. docs/performance.md has the method.')
  .addArgument(new Argument('[scenario...]', 'by default all').choices(Object.keys(SCENARIOS)))
  .addOption(
    new Option('--sides <side...>', 'whom to compare').choices(SIDE_NAMES).default(SIDE_NAMES),
  )
  .option('--rounds <count>', 'how often each figure is measured', parseRounds, 3)
  .addOption(
    new Option('--smoke', 'tiny sizes and Waggle alone, to see that the scenarios work')
      .default(false)
      .implies({ sides: ['waggle'], rounds: 1 }),
  )
  .action(bench);

await program.parseAsync();
