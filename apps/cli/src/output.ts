import { inspect } from 'node:util';
import { inert } from './terminal/text.js';

/** Progress and notices go to stderr, so that stdout holds only a command's result. */
export function progress(message: string): void {
  process.stderr.write(`${inert(message)}\n`);
}

export function write(text: string): void {
  process.stdout.write(inert(text));
}

export function print(line: string): void {
  write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** An expected failure is its message. Any other is a bug, and keeps its stack. */
function describeFailure(error: unknown): string {
  return error instanceof Error && error.name === 'WaggleError' ? error.message : inspect(error);
}

function flush(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

/** Ends the process when the command ends, whatever connection or timer it left open. */
export async function exitAfter(command: Promise<unknown>): Promise<never> {
  const streams = [process.stdout, process.stderr];
  // A closed terminal or pipe must not get in the way of stopping in good order.
  for (const stream of streams) stream.on('error', () => undefined);
  try {
    await command;
  } catch (error) {
    progress(describeFailure(error));
    process.exitCode = 1;
  }
  await Promise.all(streams.map(flush));
  process.exit();
}
