import { startStack, type Stack, type StackOptions } from '@waggle/testing';
import { STEP_LIMIT, type Side } from './side.js';
import { WaggleUser } from './waggle-user.js';

export interface WaggleSide extends Side {
  stack: Stack;
}

/** Without prices, only the budget of tokens would be kept, and not that of money. */
const PRICES = { WAGGLE_MODEL_INPUT_PRICE: '0.5', WAGGLE_MODEL_OUTPUT_PRICE: '2' };

export const SEPARATE_PROCESSES = [
  ['gateway'],
  ['router', 'research', 'swarm'],
  ['tool-runner'],
  ['intake'],
];

export async function startWaggle(title: string, options: StackOptions): Promise<WaggleSide> {
  const stack = await startStack({ ...options, env: { ...STEP_LIMIT, ...PRICES, ...options.env } });
  const servers = Object.values(stack.servers);
  return {
    title,
    stack,
    services: stack.processes.map(({ pid }) => pid),
    servers: Object.fromEntries(servers.map(({ kind, pid }) => [kind.title, pid])),
    databaseUrl: stack.servers.postgres.url,
    user: (transport) => new WaggleUser(stack, transport),
    stop: () => stack.stop(),
  };
}
