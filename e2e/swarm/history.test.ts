import { until } from '@waggle/testing';
import { call, calls, contents, read, useScene } from '../runs/scene.js';
import { isAtWork, mailIn, pathOf, Puppets, swarmOf } from './puppets.js';

const scene = useScene({
  env: { WAGGLE_MODEL_CONTEXT_TOKENS: '8000', WAGGLE_MAX_STEPS: '100', WAGGLE_MAX_REPEATS: '100' },
});
let mesh;
beforeEach(() => (mesh = new Puppets(scene.model, scene.driver)));
afterEach(() => mesh.stop());

const said = (body) => contents(body, 'user').join('\n');
const payloads = (body) => mailIn(body).map(({ payload }) => payload);

/** The request of a fork at the last step of a run. */
async function forkAtEnd(runId) {
  const { id: stepId } = (await scene.driver.steps(runId)).findLast((step) => step.runId === runId);
  scene.model.script({ text: 'Forked [1].' });
  const run = await scene.driver.ended(await scene.driver.fork({ runId, stepId }));
  return { run, request: scene.model.requests.at(-1) };
}

test('the root still knows its children once their turn has been compacted away', async () => {
  await mesh.send();
  await mesh.spawn('/root', 'early');
  await mesh.finish('/root/early');
  const runs = [await mesh.finish('/root')];
  let request;
  for (let turn = 0; turn < 5; turn++) {
    request = await mesh.send(`Question ${turn}. ${'Words. '.repeat(600)}`);
    runs.push(await mesh.finish('/root'));
  }
  expect(said(request)).toContain('no longer fit');
  expect(said(request)).toContain('Your children: /root/early.');
  await scene.expectExactTrace(...runs);
});

test('a result for an idle root reaches it after the mesh has been switched off', async () => {
  await mesh.send();
  await mesh.spawn('/root', 'a');
  await mesh.finish('/root');
  await mesh.call('/root/a', 'read_file', { path: 'budget.md' });
  await mesh.finish('/root/a', '18,000 euros [1].');

  const request = await mesh.send('What did it find?', { swarm: 'OFF' });
  expect(payloads(request)).toEqual(['18,000 euros [1].']);
  const { citations } = await mesh.finish('/root', 'It found 18,000 euros [1].');
  expect(citations).toMatchObject([{ passage: expect.stringContaining('18,000') }]);
});

test('a message that is sent again does not bring back its mode', async () => {
  const options = { swarm: 'OFF', idempotencyKey: 'once' };
  await mesh.send('One', options);
  const { id, conversationId } = await mesh.finish('/root');
  await mesh.send('Two');
  expect(await scene.driver.send('One', { ...options, conversationId })).toBe(id);
  expect((await mesh.swarm()).swarm).toBe('MESH');
});

test('agents that keep mailing the root leave it enough to answer', async () => {
  const names = ['a', 'b', 'c'];
  scene.model.script(
    calls(...names.map((name) => call('agent_spawn', { task_name: name, message: 'Go on.' }))),
  );
  scene.model.respondWith((body) => {
    if (body.tool_choice === 'none') return { text: 'This much I know.' };
    if (pathOf(body) === '/root') return calls(call('agent_wait'));
    const news = call('agent_send_message', { target: '/root', message: 'News.' });
    return { text: 'Still at it', delayMs: 30, ...calls(news, read('team.md')) };
  });
  const run = await scene.driver.ask('Work', { swarm: 'MESH', maxTokens: 60_000 });
  await until(
    async () => !(await swarmOf(scene.driver, run.conversationId)).subAgents.some(isAtWork),
  );
  expect(run.answer).toMatch(/^This much I know\..*budget of 60000 tokens/s);
  const { usage } = await scene.driver.run(run.id);
  expect(usage.inputTokens + usage.outputTokens).toBeLessThanOrEqual(60_000);
});

describe('a fork', () => {
  test('of the root is not told of children that it does not have', async () => {
    await mesh.send();
    await mesh.spawn('/root', 'a');
    const { request } = await forkAtEnd((await mesh.finish('/root')).id);
    expect(said(request)).toContain('You have no children yet.');
  });

  test("of an agent's later turn has its earlier ones, and what it inherited", async () => {
    await mesh.send('Read the budget.');
    await mesh.call('/root', 'read_file', { path: 'budget.md' });
    await mesh.finish('/root', 'It is 18,000 euros [1].');
    await mesh.send('Now delegate.');
    await mesh.spawn('/root', 'a');
    await mesh.finish('/root/a', 'First answer.');
    await mesh.call('/root', 'agent_followup_task', { target: 'a', message: 'Second task' });
    const original = await mesh.request('/root/a');

    const { run, request } = await forkAtEnd((await mesh.finish('/root/a')).id);
    expect(payloads(request)).toEqual(['Task of a', 'Second task']);
    expect(contents(request, 'assistant')).toEqual(contents(original, 'assistant'));
    expect(said(request)).not.toContain('stopped here on purpose');
    expect(run.citations).toMatchObject([{ passage: expect.stringContaining('18,000') }]);
  });
});

test('an imported mesh shows the same agents, spend and requests', async () => {
  const { driver } = scene;
  await mesh.send();
  await mesh.spawn('/root', 'a');
  await mesh.spawn('/root/a', 'b');
  await mesh.finish('/root/a/b');
  await mesh.finish('/root/a');
  await mesh.call('/root', 'agent_followup_task', { target: 'a', message: 'Again' });
  await mesh.finish('/root/a');
  const run = await mesh.finish('/root');

  const copy = await driver.run(await driver.import(await driver.export(run.id)));
  const shown = async ({ id, conversationId }) => ({
    requests: (await driver.steps(id)).map(({ request }) => request),
    agents: (await swarmOf(driver, conversationId)).subAgents.map(({ path, usage, turns }) => ({
      ...{ path, usage },
      statuses: turns.map(({ status }) => status),
    })),
  });
  expect(await shown(copy)).toEqual(await shown(run));
});
