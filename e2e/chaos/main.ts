import { writeFileSync } from 'node:fs';
import { packagePath } from '@waggle/platform/settings';
import { Command, InvalidArgumentError } from 'commander';
import { failuresIn, runChaos } from './chaos.js';
import { ALL_FAULTS } from './faults.js';
import { withoutEpochCheck } from './mutation.js';

function whole(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const options = new Command('npm run chaos --')
  .option('--seed <number>', 'picks the runs, the faults and their order', whole, 1)
  .option('--runs <number>', 'how many messages to send', whole, 500)
  .option('--without-epoch-check', 'use a build that lacks the check, which must fail')
  .parse()
  .opts();

const { seed, runs } = options;
const chaos = () => runChaos({ seed, runs, faults: ALL_FAULTS, onProgress: console.error });
const report = await (options.withoutEpochCheck ? withoutEpochCheck(chaos) : chaos());
const { counts, findings } = report;

console.log(`
Seed ${seed}: ${report.runs} runs through ${report.faults.length} faults.
Recovered from a lost worker: ${report.recovered} runs
Model: ${counts.modelRequests} requests; ${counts.recordedReplies} replies and ${counts.interruptedAttempts} cut-off attempts recorded
write_file: ${counts.filesWritten} files; ${counts.unknownOutcomes} unknown outcomes, ${counts.ranAgain} run again on request
Reconnections by cursor: ${counts.reconnections}

Lost or stuck:  ${findings.lostOrStuck.length}
Silent repeats: ${findings.silentRepeats.length}
Stream gaps:    ${findings.gaps.length}
Stale writes:   ${findings.staleWrites.length}
`);

const failures = failuresIn(report);
if (failures.length > 0) {
  const log = packagePath('.tmp', 'chaos.log');
  writeFileSync(log, report.logs);
  console.log(`${failures.join('\n')}\nFAILED. The services' logs are in ${log}.`);
  process.exitCode = 1;
}
