import { textOf, until } from '@waggle/testing';
import { call, calls, contents, FILES, gate, ofType, useScene } from '../runs/scene.js';
import { toolNames } from '../swarm/puppets.js';
import { asked, cast, findingsIn, goalOf, json, reader, researchOf, step } from './cast.js';

// DeepSeek has neither json_schema nor, while it thinks, a forced choice of tool.
const scene = useScene({
  provider: { dialect: 'deepseek' },
});
const RESEARCH = { mode: 'RESEARCH', search: 'OFF' };
const research = (more) => scene.driver.ask('The hives?', { ...RESEARCH, ...more });
const statuses = ({ tasks }) => Object.fromEntries(tasks.map(({ name, status }) => [name, status]));
const refusal = { status: 400, message: 'Not today' };

test('plans, gives each step its tools and inputs, and reports with checked citations', async () => {
  const sum = step('sum', { question: 'Sum up', tools: [], needs: ['budget', 'team'] });
  const seen = cast(scene.model, {
    plan: [
      {
        text: `Here:\n\`\`\`json\n${json({ steps: [step('budget'), step('team'), sum] }).text}\n\`\`\``,
      },
    ],
    step: (body) => (goalOf(body) === 'Sum up' ? { text: 'All is well.' } : reader(body)),
  });
  const run = await research();
  expect(statuses(run)).toEqual({ budget: 'COMPLETED', team: 'COMPLETED', sum: 'COMPLETED' });
  expect(run.citations).toMatchObject([{ verdict: 'SUPPORTED' }, { verdict: 'SUPPORTED' }]);
  expect(await researchOf(scene.driver, run.id)).toMatchObject({ phase: 'DONE', intent: 'survey' });

  expect(toolNames(seen.step[0])).toEqual(['read_file', 'read_result']);
  const synthesis = seen.step.at(-1);
  expect(synthesis.tools).toBeUndefined();
  expect(findingsIn(synthesis)).toHaveLength(2);
  expect(asked(seen.plan[0])).toMatch(/- search_knowledge/);
  expect(asked(seen.plan[0])).not.toMatch(/write_file/);

  const events = await scene.driver.events(run.id);
  expect(textOf(events.filter(({ runId }) => runId === run.id))).toBe(run.answer);
  expect(ofType(events, 'RouteChosen')).toMatchObject([{ route: 'research' }]);
  await scene.expectExactTrace(run);

  scene.model.script({ text: 'So it is.' });
  await scene.driver.ask('Say more on [2]', { conversationId: run.conversationId });
  expect(contents(scene.model.requests.at(-1), 'assistant')).toEqual([run.answer]);
});

test('the router can hand a question over', async () => {
  const seen = cast(scene.model, {
    chat: [calls(call('deep_research', { question: 'All of it' }))],
  });
  const run = await scene.driver.ask('Tell me all');
  expect(run.answer).toContain(FILES['budget.md']);
  expect(asked(seen.intent[0])).toMatch(/Tell me all[^]*All of it/);
  const events = await scene.driver.events(run.id);
  expect(ofType(events, 'RouteChosen')).toMatchObject([{ route: 'research' }]);
  await scene.expectExactTrace(run);
});

test('an unclear request is asked back, once', async () => {
  const seen = cast(scene.model, {
    intent: () => json({ intent: 'unclear', ask: 'Which hives?' }),
  });
  const first = await research();
  expect(first).toMatchObject({ status: 'COMPLETED', answer: 'Which hives?', tasks: [] });
  const { conversationId } = first;
  const second = await scene.driver.ask('Ours', { mode: 'RESEARCH', conversationId });
  expect(asked(seen.intent[1])).toMatch(/The hives\?[^]*Which hives\?[^]*Ours/);
  expect(second.tasks).toHaveLength(2);
});

describe('a faulty plan', () => {
  test.each([
    ['a cycle', [step('a', { needs: ['b'] }), step('b', { needs: ['a'] })], /cycle: "a", "b"/],
    ['an unknown tool', [step('a', { tools: ['ask_oracle'] })], /forbidden here: ask_oracle/],
    ['a forbidden tool', [step('a', { tools: ['write_file'] })], /forbidden here: write_file/],
    ['an unknown need', [step('a', { needs: ['z'] })], /"a" needs "z"/],
    ['a repeated id', [step('a'), step('a')], /"a" is used twice/],
    ['too many steps', Array.from({ length: 13 }, (_, at) => step(`s${at}`)), /the most is 12/],
  ])('with %s goes back to the planner', async (_, steps, fault) => {
    const seen = cast(scene.model, { plan: [json({ steps }), json({ steps: [step('team')] })] });
    expect(statuses(await research())).toEqual({ team: 'COMPLETED' });
    expect(asked(seen.plan[1])).toMatch(fault);
  });

  test('gives way to the default plan in the end', async () => {
    const seen = cast(scene.model, {
      plan: () => ({ text: 'No.' }),
      step: () => ({ text: 'None.' }),
    });
    const run = await research();
    expect(seen.plan).toHaveLength(3);
    expect(statuses(run)).toEqual({ files: 'COMPLETED' });
    expect((await researchOf(scene.driver, run.id)).planNote).toMatch(/no JSON/);
  });
});

test('a person can review and edit the plan first', async () => {
  const seen = cast(scene.model);
  const id = await scene.driver.send('The hives?', { ...RESEARCH, reviewPlan: true });
  await scene.driver.when(id, ({ status }) => status === 'WAITING');
  const { review } = await researchOf(scene.driver, id);
  expect(review.steps).toEqual([{ id: 'budget' }, { id: 'team' }]);
  expect(seen.step).toEqual([]);

  const submit = (steps) =>
    scene.driver.client.query(
      'mutation ($id: ID!, $steps: [PlannedStepInput!]) { reviewPlan(runId: $id, steps: $steps) { id } }',
      { id, steps },
    );
  await expect(submit([step('dates', { tools: ['write_file'] })])).rejects.toThrow(/forbidden/);
  await expect(submit([])).rejects.toThrow(/no steps/);
  await submit([step('dates')]);
  expect((await scene.driver.ended(id)).answer).toBe(`${FILES['dates.md']} [1]`);
  await expect(submit(null)).rejects.toThrow(/no plan that waits/);
});

test('a step starts when its own needs are met, and none that finished is repeated after a kill', async () => {
  const slow = gate();
  const seen = cast(scene.model, {
    plan: [json({ steps: [step('budget'), step('team'), step('dates', { needs: ['team'] })] })],
    step: async (body) => (goalOf(body).includes('budget') && (await slow.opened), reader(body)),
  });
  const id = await scene.driver.send('The hives?', RESEARCH);
  await scene.driver.when(id, (run) => statuses(run).dates === 'COMPLETED');
  await scene.router.restart('SIGKILL');
  slow.open();

  expect((await scene.driver.ended(id)).citations).toHaveLength(3);
  const count = (name) => seen.step.filter((body) => goalOf(body).includes(name)).length;
  expect([seen.plan.length, count('team'), count('dates'), count('budget')]).toEqual([1, 2, 2, 3]);
});

describe('repair', () => {
  test('adds what the evaluation misses, for two rounds', async () => {
    const missing = (steps) => json({ missing: ['The date'], steps });
    const seen = cast(scene.model, {
      evaluate: [
        missing([step('team')]),
        missing([step('dates', { needs: ['team'] })]),
        missing([step('again', { question: 'Read dates.md' })]),
        missing([step('never')]),
      ],
    });
    const run = await research();
    expect(Object.keys(statuses(run))).toEqual(['budget', 'team', 'dates', 'again']);
    expect(asked(seen.evaluate[1])).toMatch(/"team" is used twice/);
    expect(asked(seen.write[0])).toMatch(/Still missing:\n- The date/);
    expect((await researchOf(scene.driver, run.id)).repairs).toBe(2);
  });

  test('retries a failed step whatever the evaluation says, and the report names it', async () => {
    const seen = cast(scene.model, {
      plan: [json({ steps: [step('budget'), step('team'), step('dates', { needs: ['team'] })] })],
      step: (body) => (goalOf(body).includes('team') ? refusal : reader(body)),
    });
    const run = await research();
    expect(statuses(run)).toEqual({ budget: 'COMPLETED', team: 'FAILED', dates: 'SKIPPED' });
    expect(seen.step.filter((body) => goalOf(body).includes('team'))).toHaveLength(3);
    expect(run.answer).toMatch(
      /did not finish\*\*\n\n- Read team.md \(.*Not today.*\n- Read dates/,
    );
  });

  test('with no step completed, the run fails with the cause', async () => {
    cast(scene.model, { step: () => refusal });
    expect(await research()).toMatchObject({
      status: 'FAILED',
      error: expect.stringMatching(/No step of the research completed.*Not today/),
    });
  });
});

test('unsupported claims are rewritten once, and what remains is marked', async () => {
  const good = `${FILES['team.md']} [1]`;
  const seen = cast(scene.model, {
    plan: [json({ steps: [step('team')] })],
    write: [{ text: 'Nine keepers mind the hives [4].\n\nThe queen is called Ada [7].' }],
    rewrite: [
      json({
        rewrites: [
          { id: 1, text: good },
          { id: 2, text: 'It is Ada [8].' },
        ],
      }),
    ],
  });
  const run = await research();
  expect(asked(seen.rewrite[0])).toMatch(/Nine keepers.*no source \[4\]/);
  expect(run.answer).toMatch(
    /^Four keepers look after the twelve hives. \[1\]\.?\n\nIt is Ada \[8\]/,
  );
  expect(run.citations.map(({ verdict }) => verdict)).toEqual(['SUPPORTED', 'UNSUPPORTED']);
});

test('steps cannot spend what the report needs', async () => {
  const maxTokens = 120_000;
  let at = 0;
  const seen = cast(scene.model, {
    step(body) {
      if (goalOf(body).includes('team')) return reader(body);
      const usage = { inputTokens: 100, outputTokens: body.max_tokens };
      return { ...calls(call('read_file', { path: `${at++}.md` })), usage };
    },
  });
  const run = await research({ maxTokens });
  expect(seen.write).toHaveLength(1);
  expect(run.answer).toMatch(/twelve hives[^]*did not finish[^]*budget/);
  expect(run.usage.inputTokens + run.usage.outputTokens).toBeLessThanOrEqual(maxTokens);
});

test('Stop reaches the steps, and a retry keeps those that finished', async () => {
  let stalls = true;
  const seen = cast(scene.model, {
    plan: [json({ steps: [step('dates'), step('team', { needs: ['dates'] })] })],
    step: (body) => (stalls && goalOf(body).includes('team') ? { stall: true } : reader(body)),
  });
  const id = await scene.driver.send('The hives?', RESEARCH);
  await until(() => seen.step.length === 3);
  await scene.driver.cancel(id);
  await until(() => scene.model.aborted === 1);

  stalls = false;
  const run = await scene.driver.ended(await scene.driver.retry(id));
  expect(run.answer).toBe(`${FILES['dates.md']} [1]\n\n${FILES['team.md']} [2]`);
  expect(run.sources.map(({ title }) => title)).toEqual(['dates.md', 'team.md']);
  expect(run.citations).toMatchObject([{ verdict: 'SUPPORTED' }, { verdict: 'SUPPORTED' }]);
  expect([seen.plan.length, seen.step.length]).toEqual([1, 5]);
});
