import { call, calls, contents, ofType, plan, read, useScene } from './scene.js';

const WINDOW = 8000;

function lines(name, count) {
  const line = (_, at) => `Line ${at} of ${name} tells of the hives, the weather and the honey.`;
  return Array.from({ length: count }, line).join('\n');
}

const BIG = ['a', 'b', 'c', 'd', 'e'].map((letter) => `${letter}.txt`);
const PAGES = Array.from({ length: 12 }, (_, at) => `page${at}.txt`);

const scene = useScene({
  provider: { contextTokens: WINDOW },
  env: {
    WAGGLE_MODEL_CONTEXT_TOKENS: String(WINDOW),
    WAGGLE_READ_CHARS: '500000',
    WAGGLE_MAX_STEPS: '100',
  },
  files: Object.fromEntries([
    ...BIG.map((name) => [name, lines(name, 7600)]),
    ...PAGES.map((name) => [name, lines(name, 70)]),
    ['long.txt', lines('long.txt', 400)],
  ]),
});

const spent = ({ usage }) => usage.inputTokens + usage.outputTokens;
const compactions = async ({ id }) => ofType(await scene.driver.events(id), 'ContextCompacted');

/** A model that never stops reading, until it is told to. */
function insatiable({ tools, tool_choice: choice }) {
  if (choice === 'none' || !tools) return { text: 'This much I know.' };
  return calls(read(PAGES[scene.model.requests.length % PAGES.length]));
}

describe('a token cap', () => {
  // What a cap covers depends on the tools, so these tests keep theirs as others are added.
  const change = (mutation) =>
    scene.driver.client.query(`mutation ($workspaceId: ID!) { ${mutation} }`, {
      workspaceId: scene.driver.workspaceId,
    });
  beforeAll(() =>
    change(`savePack(workspaceId: $workspaceId, pack: { name: "few",
        allow: ["tool:read_file", "tool:list_dir", "tool:run_tasks"] }) { __typename }
      saveJob(workspaceId: $workspaceId, job: { name: "general", packs: ["few"] }) { __typename }`),
  );
  afterAll(() => change('deleteJob(workspaceId: $workspaceId, name: "general") { __typename }'));

  test.each([6000, 10_000, 40_000])('of %i ends in an answer that says why', async (maxTokens) => {
    scene.model.respondWith(insatiable);
    const run = await scene.driver.ask('Read on', { maxTokens });
    expect(run.status).toBe('COMPLETED');
    expect(run.answer).toBe(
      `This much I know.\n\n*This run stopped early: its budget of ${maxTokens} tokens does not cover another step.*`,
    );
    expect(spent(run)).toBeLessThanOrEqual(maxTokens);
    await scene.expectExactTrace(run);
  });

  test('too small for the tools still gives an answer without them', async () => {
    scene.model.respondWith(insatiable);
    const run = await scene.driver.ask('Hello', { maxTokens: 2000 });
    expect(run.answer).toMatch(/^This much I know\..*2000 tokens does not cover the use of tools/s);
    expect(spent(run)).toBeLessThanOrEqual(2000);
    await scene.expectExactTrace(run);
  });

  test('too small for any call fails before one is made, and says what it takes', async () => {
    const run = await scene.driver.ask('Hello', { maxTokens: 500 });
    expect(run).toMatchObject({ status: 'FAILED', message: 'Hello', answer: null });
    expect(scene.model.requests).toEqual([]);

    const [, needed] = /budget of 500 tokens .* at least (\d+) tokens/.exec(run.error);
    scene.model.script({ text: 'Hi.' });
    expect((await scene.driver.ask('Hello', { maxTokens: Number(needed) })).answer).toMatch(/^Hi/);
  });

  test('holds against a model that says all it may', async () => {
    scene.model.respondWith(() => ({ text: 'word '.repeat(5000), pieces: 3 }));
    const run = await scene.driver.ask('Talk', { maxTokens: 5000 });
    expect(run.answer).toMatch(/cut off at its limit/);
    expect(spent(run)).toBeLessThanOrEqual(5000);
  });

  test('is shared by tasks, and leaves their planner enough to answer', async () => {
    scene.model.script(plan(...['x', 'y', 'z'].map((name) => ({ name, goal: 'Read on.' }))));
    scene.model.respondWith(insatiable);
    const run = await scene.driver.ask('Split', { maxTokens: 40_000 });
    expect(run.status).toBe('COMPLETED');
    expect(run.answer).toMatch(/^This much I know\..*budget of 40000 tokens/s);
    expect(spent(run)).toBeLessThanOrEqual(40_000);
    await scene.expectExactTrace(run);
  });
});

test('the same calls with the same results are broken off', async () => {
  scene.model.respondWith(({ tool_choice: choice, messages }) =>
    choice === 'none' ? { text: 'Stuck.' } : calls(read(messages.length % 4 ? 'team.md' : 'no.md')),
  );
  const run = await scene.driver.ask('Go round');
  expect(run.answer).toMatch(/^Stuck\..*the same calls kept giving the same results/s);
  expect(scene.model.requests).toHaveLength(10);
});

async function readsInParts() {
  const parts = [];
  scene.model.script(calls(read('long.txt')));
  scene.model.respondWith((body) => {
    const shown = contents(body, 'tool').at(-1);
    parts.push(...[...shown.matchAll(/^```\n(.*?)\n```$/gms)].map(([, text]) => text));
    const [, result, offset] = /with result "(.+?)" and offset (\d+)/.exec(shown) ?? [];
    return result ? calls(call('read_result', { result, offset: +offset })) : { text: 'Read.' };
  });
  const run = await scene.driver.ask('Read it all');

  const squeezed = (text) => text.replace(/\s/g, '');
  expect(scene.model.requests.length).toBeGreaterThan(2);
  expect(squeezed(parts.join(''))).toBe(squeezed(lines('long.txt', 400)));
  expect(run.sources.map(({ text }) => text).join('')).toBe(parts.join(''));
  await scene.expectExactTrace(run);
}

describe('a window of 8,000 tokens', () => {
  test('a long result is stored whole, and read_result gives all of it in parts', readsInParts);

  test.each([
    ['at once', [calls(...BIG.map(read))]],
    ['one by one', BIG.map((name) => calls(read(name)))],
  ])('five results of 500 KB, read %s, end in an answer', async (_, reads) => {
    scene.model.script(...reads, { text: 'All about honey [1].' });
    const run = await scene.driver.ask('Read the five');
    expect(run).toMatchObject({ status: 'COMPLETED', answer: 'All about honey [1].' });
    expect(run.sources.map(({ text }) => text).join('').length).toBeGreaterThan(2_400_000);
    expect(scene.lastResult()).toContain('Line 0 of e.txt');
    expect(scene.model.refusals).toEqual([]);
    await scene.expectExactTrace(run);
  });

  test('a long conversation is compacted, and an old number keeps its meaning', async () => {
    const { driver, model } = scene;
    const runs = [];
    for (const [at, name] of PAGES.entries()) {
      const number = () => /^\[(\d+)\] "/m.exec(scene.lastResult())[1];
      model.script(calls(read(name)));
      model.respondWith(() => ({ text: `${'Words. '.repeat(300)}See [${number()}].`, pieces: 1 }));
      runs.push(await driver.ask(`Question ${at}`, { conversationId: runs[0]?.conversationId }));
      expect(runs.at(-1).citations[0].passage).toContain(name);
    }
    const [{ sourceNumber: seen }] = runs.at(-1).citations;
    model.script({ text: 'More.' });
    runs.push(await driver.ask(`Expand on [${seen}]`, { conversationId: runs[0].conversationId }));

    const said = contents(model.requests.at(-1), 'user');
    expect(said[0]).toMatch(/no longer fit.*The person: Question 0/s);
    const [, meant] = /Expand on \[(\d+)\]/.exec(said.at(-1));
    expect(runs.at(-1).sources[meant - 1].title).toBe(PAGES.at(-1));
    expect(scene.lastResult()).toContain(`[${meant}] "${PAGES.at(-1)}"`);
    expect(runs.at(-1).sources.length).toBeLessThan(PAGES.length);
    expect(model.refusals).toEqual([]);
    await scene.expectExactTrace(...runs);
  });

  test('a message that cannot fit fails with advice, and the conversation goes on', async () => {
    const run = await scene.driver.ask('word '.repeat(10_000));
    expect(run.status).toBe('FAILED');
    expect(run.error).toMatch(/does not fit the model.*Attach long text as a file/);
    scene.model.script({ text: 'Yes.' });
    const next = await scene.driver.ask('Shorter', { conversationId: run.conversationId });
    expect(next.answer).toBe('Yes.');
    await scene.expectExactTrace(run, next);
  });
});

describe('a window that is smaller than the settings say', () => {
  scene.useRouter({ WAGGLE_MODEL_CONTEXT_TOKENS: '128000' });

  test('overflows once, and the retry still shows the latest result', async () => {
    scene.model.script(calls(read('a.txt')), { text: 'Honey [1].' });
    const run = await scene.driver.ask('Read it');
    expect(run).toMatchObject({ status: 'COMPLETED', answer: 'Honey [1].' });
    expect(scene.model.refusals).toEqual(['overflow']);
    expect(scene.lastResult()).toContain('Line 0 of a.txt');
    expect(await compactions(run)).toHaveLength(1);
    await scene.expectExactTrace(run);
  });

  test('is remembered in the turns that follow', async () => {
    const runs = [];
    for (const name of ['a.txt', 'b.txt', 'c.txt']) {
      scene.model.script(calls(read(name)), { text: 'Honey.' });
      runs.push(await scene.driver.ask('Read it', { conversationId: runs[0]?.conversationId }));
    }
    expect(scene.model.refusals).toEqual(['overflow']);
    await scene.expectExactTrace(...runs);
  });
});

describe('a window of 4,096 tokens, half of which the tools take', () => {
  scene.useRouter({ WAGGLE_MODEL_CONTEXT_TOKENS: '4096' });

  test('still lets the model read all of a long result', readsInParts);

  test.each(['OFF', 'MESH'])('shows the model each result, with swarm %s', async (swarm) => {
    const reads = [['a.txt'], ['b.txt'], ['c.txt', 'd.txt']];
    scene.model.script(...reads.map((names) => calls(...names.map(read))), { text: 'Honey.' });
    const run = await scene.driver.ask(`Read them. ${'Take care. '.repeat(20)}`, { swarm });

    reads.forEach((names, step) => {
      expect(contents(scene.model.requests[step + 1], 'tool').slice(-names.length)).toEqual(
        names.map((name) => expect.stringContaining(`Line 2 of ${name}`)),
      );
    });
    for (const { usage, request } of await scene.driver.steps(run.id)) {
      const limit = request.max_tokens ?? request.max_completion_tokens;
      expect(limit).toBeGreaterThan(400);
      expect(usage.inputTokens + limit).toBeLessThanOrEqual(4096);
    }
    await scene.expectExactTrace(run);
  });
});

describe("the instance's own caps", () => {
  describe('in money', () => {
    scene.useRouter({ WAGGLE_MODEL_INPUT_PRICE: '200', WAGGLE_MODEL_OUTPUT_PRICE: '400' });

    test('end in an answer that says why', async () => {
      scene.model.respondWith(insatiable);
      const run = await scene.driver.ask('Read on');
      const { inputTokens, outputTokens, cost } = run.usage;
      expect(run.answer).toMatch(/^This much I know\..*its cost cap of 5 does not cover/s);
      expect(cost).toBeCloseTo((inputTokens * 200 + outputTokens * 400) / 1e6, 6);
      expect(cost).toBeLessThanOrEqual(5);
    });
  });

  test('cannot be raised by a message', async () => {
    scene.model.script({ text: 'Hi.' });
    const { id } = await scene.driver.ask('Hi', { maxTokens: 2 ** 31 - 1 });
    const rows = await scene.stack.sql('SELECT max_tokens::int FROM runs WHERE id = $1', [id]);
    expect(rows).toEqual([{ max_tokens: 2_000_000 }]);
  });
});
