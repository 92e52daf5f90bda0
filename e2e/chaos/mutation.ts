import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const EPOCH_CHECK = 'locked.epoch = asked.epoch';

/** Does the work on a copy of the build whose journal does not check the writer's epoch. */
export async function withoutEpochCheck<Result>(work: () => Promise<Result>): Promise<Result> {
  const program = process.env.WAGGLE_TEST_PROGRAM!;
  const copy = `${dirname(program)}-no-epoch`;
  cpSync(dirname(program), copy, { recursive: true });
  try {
    const [file, ...others] = readdirSync(copy)
      .map((name) => join(copy, name))
      .filter((path) => path.endsWith('.js') && readFileSync(path, 'utf8').includes(EPOCH_CHECK));
    if (!file || others.length > 0) throw new Error(`Expected one "${EPOCH_CHECK}" in the build.`);
    writeFileSync(file, readFileSync(file, 'utf8').replace(EPOCH_CHECK, 'true'));

    process.env.WAGGLE_TEST_PROGRAM = join(copy, basename(program));
    return await work();
  } finally {
    process.env.WAGGLE_TEST_PROGRAM = program;
    rmSync(copy, { recursive: true });
  }
}
