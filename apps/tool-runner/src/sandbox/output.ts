import type { Output } from './sandbox.js';

/** Errors are short and say the most, so a flood of output leaves them this much of the room. */
const ERROR_SHARE = 1 / 3;

/** Keeps the start of the output and the end of the errors, and splits no character. */
export function fitOutput({ stdout, stderr, cut }: Output, chars: number): Output {
  if (stdout.length + stderr.length <= chars) return { stdout, stderr, cut };
  const errorRoom = Math.max(Math.floor(chars * ERROR_SHARE), chars - stdout.length);
  const errors = stderr.slice(-errorRoom);
  return {
    stdout: stdout.slice(0, chars - errors.length).replace(/\p{Cs}$/u, ''),
    stderr: errors.replace(/^\p{Cs}/u, ''),
    cut: true,
  };
}
