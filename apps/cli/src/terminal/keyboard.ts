import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
const TYPED_AHEAD_MS = 50;

export interface Prompting {
  /** Ends the wait. */
  signal?: AbortSignal;
  /** Earlier entries, newest first. The new one is added. */
  history?: string[];
}

/** Gives undefined when the input has ended, or the wait was given up. */
export function readLine(prompt: string, how: Prompting = {}): Promise<string | undefined> {
  if (how.signal?.aborted) return Promise.resolve(undefined);
  return process.stdin.isTTY ? readTyped(prompt, how) : readPiped(how);
}

/** What was typed before a question appeared is no answer to it. */
export async function dropTypedAhead(): Promise<void> {
  if (!process.stdin.isTTY) return;
  process.stdin.setRawMode(true).resume();
  await sleep(TYPED_AHEAD_MS);
  process.stdin.pause().setRawMode(false);
}

/** The terminal is raw only during a prompt, so between prompts Ctrl-C is an ordinary SIGINT. */
function readTyped(prompt: string, { signal, history }: Prompting): Promise<string | undefined> {
  const { stdin: input, stderr: output } = process;
  const editor = createInterface({ input, output, prompt, signal, history });
  const lines: string[] = [];
  let entry: string | undefined;
  let pasting = false;

  function watchPaste(_text: unknown, key?: { name?: string }) {
    if (key?.name === 'paste-start') pasting = true;
    if (key?.name === 'paste-end') pasting = false;
  }

  editor.on('line', (line) => {
    lines.push(line);
    if (pasting) return editor.setPrompt('');
    entry = lines.join('\n');
    editor.close();
  });
  editor.on('SIGINT', () => {
    // Ctrl-C drops a draft. With none, it interrupts as it does anywhere else.
    const hasDraft = editor.line !== '' || lines.length > 0;
    if (hasDraft) entry = '';
    if (hasDraft) output.write('\n');
    if (hasDraft || !signal) editor.close();
    else process.kill(process.pid, 'SIGINT');
  });

  input.on('keypress', watchPaste);
  if (editor.terminal) output.write(BRACKETED_PASTE.on);
  editor.prompt();
  return new Promise((resolve) => {
    editor.once('close', () => {
      input.off('keypress', watchPaste);
      if (editor.terminal) output.write(BRACKETED_PASTE.off);
      if (entry === undefined) output.write('\n');
      resolve(entry);
    });
  });
}

let pipedLines: AsyncIterator<string, undefined> | undefined;
/** A wait that is given up leaves its line to the next. */
let nextLine: Promise<IteratorResult<string, undefined>> | undefined;

async function readPiped({ signal }: Prompting): Promise<string | undefined> {
  pipedLines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  nextLine ??= pipedLines.next();
  const givenUp = new Promise<undefined>((resolve) => {
    signal?.addEventListener('abort', () => resolve(undefined), { once: true });
  });
  const result = await Promise.race([nextLine, givenUp]);
  if (result) nextLine = undefined;
  return result?.value;
}
