import type { ExecResult } from 'just-bash';
import { has, readLine, without, wordsOf, type Option } from './options.js';

/** Runs just-bash's own command. */
type Own = (args: string[]) => Promise<ExecResult>;
type Mended = (args: string[], own: Own) => Promise<ExecResult>;

/** Ends the complaint of a command that would otherwise give a wrong result. */
export const NOT_SIMULATED = 'is not supported here';

function lacks(what: string, advice: string): Promise<ExecResult> {
  return Promise.resolve({
    exitCode: 2,
    stdout: '',
    stderr: `${what} ${NOT_SIMULATED}. ${advice}\n`,
  });
}

const CONTEXTS: Record<string, string> = {
  '--context': '-C',
  '--after-context': '-A',
  '--before-context': '-B',
};

function withWordEdges(pattern: string): string {
  return pattern.replace(/\\[^]/g, (escape) => (/[<>]/.test(escape) ? '\\b' : escape));
}

const grep: Mended = async (args, own) => {
  const valued = /^([ABCefm]|(in|ex)clude|exclude-dir|max-count|regexp|file|.*context)$/;
  const line = readLine(args, { valued });
  const files = [...line.operands];
  const given = line.options.filter(([name]) => /^(-e|--regexp)$/.test(name));
  const patterns = has(line, /^(-[ef]|--regexp|--file)$/)
    ? given.map(([, pattern = '']) => pattern)
    : files.splice(0, 1);
  if (has(line, /^(-w|--word-regexp)$/) && /\P{ASCII}/u.test(patterns.join(''))) {
    return lacks('grep: -w beyond ASCII', 'Leave it out.');
  }

  const isRecursive = has(line, /^(-[rR]|--recursive)$/);
  if (isRecursive && files.length === 0) files.push('.');
  // With a second file, every line is named.
  const named = has(line, /^(-H|--with-filename)$/) && !isRecursive && files.length === 1;
  const isLiteral = has(line, /^(-[FP]|--fixed-strings|--perl-regexp)$/);
  const unneeded = /^(-[eHIas]|--(regexp|with-filename|text|no-messages|colou?r|line-buffered))$/;
  const options = without(line, unneeded).map(([name, value]): Option =>
    /^-\d+$/.test(name) ? ['-C', name.slice(1)] : [CONTEXTS[name] ?? name, value],
  );
  const result = await own([
    ...wordsOf(options),
    ...patterns.flatMap((pattern) => ['-e', isLiteral ? pattern : withWordEdges(pattern)]),
    ...['--', ...files, ...(named ? ['/dev/null'] : [])],
  ]);
  return named ? { ...result, stdout: result.stdout.replace(/^\/dev\/null.*\n/m, '') } : result;
};

/** Unlike ripgrep, just-bash's ignores case and numbers lines unless it is told not to. */
const rg: Mended = (args, own) => {
  const looks = /^--(no-heading|no-messages|no-config|color=.*)$/;
  const kept = args.filter(
    (word, at) => !looks.test(word) && word !== '--color' && args[at - 1] !== '--color',
  );
  const line = readLine(kept, { valued: /^([ABCdefgmrtT]|regexp|glob|replace)$/ });
  const isNumbered = has(line, /^(-n|--line-number|--column|--vimgrep)$/);
  return own(['-s', ...(isNumbered ? [] : ['-N']), ...kept]);
};

const ls: Mended = (args, own) => {
  const line = readLine(args, { valued: /^time-style$/ });
  const options = without(line, /^--(color|time-style|group-directories-first)$/).map(
    ([name, value]): Option => [name === '-p' ? '-F' : name, value],
  );
  return own([...wordsOf(options), '--', ...line.operands]);
};

const xargs: Mended = (args, own) => {
  const { options, operands } = readLine(args, { valued: /^[IdnP]$/, wraps: true });
  return own([...wordsOf(options), ...operands]);
};

const stat: Mended = (args, own) => {
  const formats = readLine(args, { valued: /^c$/ }).options.map(([, value = '']) => value);
  const [unknown] = /%[^nNsFaAuUgG%]/.exec(formats.join().replaceAll('%%', '')) ?? [];
  return unknown ? lacks(`stat: ${unknown}`, 'Leave -c out.') : own(args);
};

const od: Mended = (args, own) => {
  const { options, operands } = readLine(args, { valued: /^[At]$/ });
  const unknown = options.find((option) => !/^-(c|An|tx1|tc)$/.test(option.join('')));
  if (unknown) return lacks(`od: ${unknown.join('')}`, 'Use -c or -tx1.');
  return own([...wordsOf(options), ...operands]);
};

const awk: Mended = (args, own) => {
  const code = args.join(' ').replace(/"(\\.|[^"\\])*"|\/[^/\n]*\//g, '');
  return /[{\s(,;]length\s*[},;]/.test(code)
    ? lacks('awk: length without an argument', 'Write length($0).')
    : own(args);
};

/** Where just-bash's commands refuse an ordinary flag, or give another result than the real ones. */
export const MENDED: Record<string, Mended> = { grep, rg, ls, xargs, stat, od, awk };
