import { until } from '@waggle/testing';
import { call, calls, contents, gate, read, useScene } from '../runs/scene.js';
import { toolNames } from './puppets.js';

const scene = useScene({ env: { WAGGLE_STAR_PARALLEL: '3' } });
const spawn = (prompt, more) => call('spawn_subagent', { prompt, ...more });
const isRoot = (body) => toolNames(body).includes('spawn_subagent');
const promptOf = (body) => contents(body, 'user')[0];
const stepOf = (body) => contents(body, 'assistant').length;

/** The root gives these replies in turn, and `child` answers for every other agent. */
function play(root, child) {
  scene.model.respondWith((body) => (isRoot(body) ? root[stepOf(body)] : child(body)));
}
const rootResults = () => contents(scene.model.requests.findLast(isRoot), 'tool');

test('children work in parallel, afresh and one level deep, and their citations hold', async () => {
  const both = gate();
  const begun = new Set();
  play([calls(spawn('budget.md'), spawn('team.md')), { text: 'Both are in.' }], async (body) => {
    if (begun.add(promptOf(body)).size === 2) both.open();
    await both.opened;
    if (stepOf(body) === 0) return calls(read(promptOf(body)), spawn('Deeper'));
    const [, number, text] = /\[(\d)\].*\n```\n(.*)/.exec(contents(body, 'tool')[0]);
    return { text: `${text} [${number}]` };
  });
  const run = await scene.driver.ask('A private opening', { swarm: 'STAR' });
  expect(run).toMatchObject({ status: 'COMPLETED', answer: 'Both are in.' });

  const number = (title) => run.sources.find((source) => source.title === title).number;
  expect(rootResults()).toEqual([
    expect.stringContaining(`18,000 euros. [${number('budget.md')}]`),
    expect.stringContaining(`twelve hives. [${number('team.md')}]`),
  ]);
  const children = scene.model.requests.filter((body) => !isRoot(body));
  expect(JSON.stringify(children)).not.toMatch(/A private opening|agent_send/);
  expect(contents(children.at(-1), 'tool')[1]).toMatch(/you cannot delegate/);
  await scene.expectExactTrace(run);
});

test('a failure returns with the partial output', async () => {
  play([calls(spawn('Try')), { text: 'It failed.' }], (body) =>
    stepOf(body) === 0
      ? { text: 'Half of it.', ...calls(call('current_time')) }
      : { status: 400, message: 'No more' },
  );
  await scene.driver.ask('Go', { swarm: 'STAR' });
  expect(rootResults()).toEqual([
    expect.stringMatching(/^Error: sub-1 failed.*No more[^]*Half of it/),
  ]);
});

test('a time-out leaves the child working, for a later turn to collect', async () => {
  const release = gate();
  play(
    [
      calls(spawn('Slow', { timeout_seconds: 0.2 }), spawn('Later', { wait: false })),
      calls(spawn('Third', { wait: false }), spawn('Fourth'), call('wait_subagent', { id: 'x' })),
      { text: 'Not yet.' },
      calls(call('wait_subagent', { id: 'sub-1' }), call('wait_subagent', { id: 'sub-2' })),
      { text: 'Collected.' },
    ],
    async (body) => release.opened.then(() => ({ text: `${promptOf(body)} is done.` })),
  );
  const { conversationId } = await scene.driver.ask('Go', { swarm: 'STAR' });
  expect(rootResults()).toEqual([
    expect.stringMatching(/timed out, and sub-1 is still working/),
    '{"id":"sub-2"}',
    '{"id":"sub-3"}',
    expect.stringMatching(/3 sub-agents are at work/),
    expect.stringMatching(/no sub-agent "x". The ids are sub-1, sub-2, sub-3/),
  ]);

  const id = await scene.driver.send('And now?', { conversationId });
  await scene.driver.when(id, ({ status }) => status === 'WAITING');
  release.open();
  await scene.driver.ended(id);
  expect(rootResults().slice(-2)).toEqual(['Slow is done.', 'Later is done.']);
});

test('Stop reaches the children', async () => {
  play([calls(spawn('One'), spawn('Two'))], () => ({ text: 'Work', stall: true }));
  const id = await scene.driver.send('Go', { swarm: 'STAR' });
  await until(() => scene.model.requests.length === 3);
  await scene.driver.cancel(id);
  await until(() => scene.model.aborted === 2);
  expect((await scene.driver.ended(id)).status).toBe('CANCELLED');
});
