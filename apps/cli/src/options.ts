import { InvalidArgumentError, Option, type Command } from 'commander';

export const APPROVAL_POLICIES = ['prompt', 'wait', 'deny', 'exit'] as const;
export type ApprovalPolicy = (typeof APPROVAL_POLICIES)[number];

export function workspaceOption(): Option {
  return new Option('-w, --workspace <name>', 'by name or id (default: your first)');
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function approvalOption(): Option {
  return new Option(
    '--on-approval <what>',
    'when the run needs a decision (default: prompt at a terminal, else exit)',
  ).choices(APPROVAL_POLICIES);
}

/** For a command that follows a run to its end. */
export function following(command: Command): Command {
  return command.addOption(approvalOption()).addOption(jsonOption());
}

/** One of a GraphQL enum's values, which the command line has in lower case. */
export function enumOption(flags: string, description: string, values: string[]): Option {
  return new Option(flags, `${description}: ${values.join(', ')}`).argParser(enumParser(values));
}

export function enumParser(values: string[]): (given: string) => string {
  return (given) => {
    if (values.includes(given.toLowerCase())) return given.toUpperCase().replaceAll('-', '_');
    throw new InvalidArgumentError(`Use one of ${values.join(', ')}.`);
  };
}

export function positiveInteger(given: string): number {
  if (/^[1-9]\d{0,8}$/.test(given)) return Number(given);
  throw new InvalidArgumentError('Use a whole number from 1 to 999999999.');
}

/** An action whose module is imported only when it runs, which keeps --help quick. */
export function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, (...args: never[]) => Promise<void>>>,
  name: Name,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => (await load())[name](...(args as never[]));
}
