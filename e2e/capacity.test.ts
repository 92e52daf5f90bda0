import { startMockProvider, startStack, tempFolder, until } from '@waggle/testing';

const PRICES = { input: 10, output: 30 };
const MAX_COST = 10;
const TASKS = 20;
let provider, stack;

beforeAll(async () => {
  provider = await startMockProvider({ record: false });
  stack = await startStack({
    processes: [['gateway', 'tool-runner']],
    env: {
      ...provider.env,
      WAGGLE_WORKSPACE_DIR: tempFolder(),
      WAGGLE_MAX_TASKS: String(TASKS),
      WAGGLE_PARALLEL_TASKS: String(TASKS),
      WAGGLE_MAX_STEPS: '1000',
      WAGGLE_MAX_REPEATS: '1000',
      WAGGLE_MODEL_OUTPUT_TOKENS: '1000',
      WAGGLE_MODEL_INPUT_PRICE: String(PRICES.input),
      WAGGLE_MODEL_OUTPUT_PRICE: String(PRICES.output),
      WAGGLE_RUN_MAX_COST: String(MAX_COST),
    },
  });
}, 120_000);

afterAll(async () => {
  await stack?.stop();
  await provider?.close();
});

describe('twenty tasks that call the model until the budget is gone', () => {
  let router;
  beforeAll(async () => (router = await stack.spawn(['router'])));
  afterAll(() => router.stop());

  /** Gives what the provider billed. Every call uses all the output that it is allowed. */
  async function exhaust(sending) {
    const tasks = Array.from({ length: TASKS }, (_, at) => ({
      name: `t${at}`,
      goal: `Task ${at}`,
    }));
    const billed = { inputTokens: 0, outputTokens: 0 };
    const begun = new Set();

    provider.respondWith(async (body) => {
      const { messages, tools, tool_choice: choice } = body;
      const usage = {
        inputTokens: Math.ceil(JSON.stringify([messages, tools]).length / 3),
        outputTokens: body.max_tokens ?? body.max_completion_tokens,
      };
      billed.inputTokens += usage.inputTokens;
      billed.outputTokens += usage.outputTokens;

      const goal = messages[1].content;
      const closing = !tools || choice === 'none';
      if (goal === 'Split.') {
        const toolCalls = [{ tool: 'run_tasks', arguments: { tasks } }];
        return messages.length === 2 ? { toolCalls, usage } : { text: 'In part.', usage };
      }
      // No task gets its first reply until all twenty calls are in flight.
      begun.add(goal);
      await until(() => begun.size === TASKS);
      return closing
        ? { text: 'So far.', usage }
        : { toolCalls: [{ tool: 'current_time' }], usage };
    });

    const run = await stack.driver.ask('Split.', sending);
    expect(run).toMatchObject({ status: 'COMPLETED', usage: { ...billed, estimated: false } });
    expect(run.answer).toContain('In part.');
    expect(begun.size).toBe(TASKS);
    return billed;
  }

  test('never pass the cap on tokens', async () => {
    const maxTokens = 400_000;
    const { inputTokens, outputTokens } = await exhaust({ maxTokens });
    expect(inputTokens + outputTokens).toBeLessThanOrEqual(maxTokens);
    expect(inputTokens + outputTokens).toBeGreaterThan(maxTokens * 0.9);
  });

  test('never pass the cap on cost', async () => {
    const { inputTokens, outputTokens } = await exhaust();
    const cost = (inputTokens * PRICES.input + outputTokens * PRICES.output) / 1e6;
    expect(cost).toBeLessThanOrEqual(MAX_COST);
    expect(cost).toBeGreaterThan(MAX_COST * 0.85);
  });
});

test('1,000 runs that wait for approval leave a single worker free for chat', async () => {
  const { driver } = stack;
  await stack.spawn(['router'], { WAGGLE_WORKER_CONCURRENCY: '1' });
  provider.respondWith(({ messages }) => {
    const path = messages[1].content;
    if (!path.endsWith('.txt') || messages.length > 2) return { text: 'Done.' };
    return { toolCalls: [{ tool: 'write_file', arguments: { path, content: '!' } }] };
  });

  const ids = [];
  while (ids.length < 1000) {
    const names = Array.from({ length: 50 }, (_, at) => `${ids.length + at}.txt`);
    ids.push(...(await Promise.all(names.map((name) => driver.send(name)))));
    await driver.asking(ids.at(-1));
  }
  const WAITING = `SELECT count(*)::int, sum(epoch)::int AS claims FROM runs WHERE status = 'WAITING'`;
  const parked = await until(async () => {
    const [row] = await stack.sql(WAITING);
    return row.count === 1000 && row;
  });

  expect(await driver.ask('Hello.')).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
  expect(await stack.sql(WAITING)).toEqual([parked]);

  await driver.decide((await driver.asking(ids[500])).pendingApprovals[0].id, true);
  expect(await driver.ended(ids[500])).toMatchObject({ status: 'COMPLETED', answer: 'Done.' });
}, 300_000);
