import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider, startStack, tempFolder, until } from '@waggle/testing';
import { Random } from '../chaos/random.js';
import { call, calls, contents } from '../runs/scene.js';
import { isAtWork, mailIn, pathOf, Puppets, swarmOf } from './puppets.js';

const folder = tempFolder();
let model, stack, replicas;

beforeAll(async () => {
  model = await startMockProvider({ record: false });
  stack = await startStack({
    processes: [['gateway', 'router', 'tool-runner'], ['swarm'], ['swarm']],
    env: {
      ...model.env,
      WAGGLE_WORKSPACE_DIR: folder,
      WAGGLE_WORKER_CONCURRENCY: '1',
      WAGGLE_MESH_SLOTS: '64',
      WAGGLE_LEASE_MS: '3000',
      WAGGLE_SWEEP_MS: '200',
      WAGGLE_MAX_STEPS: '200',
      WAGGLE_MAX_REPEATS: '200',
      WAGGLE_RUN_MAX_TOKENS: '20000000',
    },
  });
  replicas = stack.processes.slice(1);
}, 180_000);

afterAll(async () => {
  await stack?.stop();
  await model?.close();
});

const spawn = (name) => call('agent_spawn', { task_name: name, message: 'Go', fork_turns: 'none' });
const stepOf = (body) => contents(body, 'assistant').length;
const settled = (conversationId) =>
  until(async () => {
    const swarm = await swarmOf(stack.driver, conversationId);
    return !swarm.subAgents.some(isAtWork) && swarm;
  });

test('a grandchild that asks for approval goes on from that step after every process is killed', async () => {
  const mesh = new Puppets(model, stack.driver);
  const wait = (path) => mesh.begin(path, 'agent_wait', { timeout_ms: 600_000 });
  await mesh.send();
  await mesh.spawn('/root', 'a');
  await wait('/root');
  await mesh.spawn('/root/a', 'b');
  await wait('/root/a');
  await mesh.begin('/root/a/b', 'write_file', { path: 'deep.md', content: 'Deep.' });
  const [approval] = (await stack.driver.asking(mesh.runId)).pendingApprovals;
  expect(approval.agent).toBe('/root/a/b');

  await Promise.all(stack.processes.map((each) => each.restart('SIGKILL')));
  await stack.driver.decide(approval.id, true);
  for (const path of ['/root/a/b', '/root/a', '/root']) await mesh.finish(path, `${path} is done`);
  expect(readFileSync(join(folder, 'deep.md'), 'utf8')).toBe('Deep.');
  expect(Object.fromEntries(mesh.callCounts)).toEqual({ '/root': 3, '/root/a': 3, '/root/a/b': 2 });
}, 120_000);

test('two agents that wake each other for ever stop at the budget of their tree', async () => {
  model.respondWith((body) => {
    const path = pathOf(body);
    if (path === '/root')
      return stepOf(body) ? { text: 'Started.' } : calls(spawn('a'), spawn('b'));
    if (body.tool_choice === 'none' || body.messages.at(-1).role === 'tool')
      return { text: 'Sent.' };
    const target = path === '/root/a' ? '/root/b' : '/root/a';
    return calls(call('agent_followup_task', { target, message: 'Your turn' }));
  });
  const maxTokens = 150_000;
  const { id, conversationId } = await stack.driver.ask('Go', { swarm: 'MESH', maxTokens });
  const { subAgents } = await settled(conversationId);
  const { usage } = await stack.driver.run(id);
  expect(usage.inputTokens + usage.outputTokens).toBeLessThanOrEqual(maxTokens);
  expect(usage.inputTokens).toBeGreaterThan(maxTokens * 0.7);
  expect(subAgents.flatMap(({ turns }) => turns).length).toBeGreaterThan(4);
}, 120_000);

test('64 agents finish on two replicas with one worker each, while one is killed', async () => {
  let leaves = 0;
  let killed;
  model.respondWith(async (body) => {
    const path = pathOf(body);
    const width = [7, 8][path.split('/').length - 2];
    if (!width) {
      if (++leaves === 20) killed = replicas[0].stop('SIGKILL');
      return { text: '1' };
    }
    if (stepOf(body) === 0)
      return calls(...Array.from({ length: width }, (_, at) => spawn(`n${at}`)));
    const answers = mailIn(body).filter(({ type }) => type === 'FINAL_ANSWER');
    if (answers.length < width) return calls(call('agent_wait', { timeout_ms: 600_000 }));
    return { text: String(answers.reduce((sum, { payload }) => sum + Number(payload), 1)) };
  });
  const run = await stack.driver.ask('Count', { swarm: 'MESH' });
  expect(run).toMatchObject({ status: 'COMPLETED', answer: '64' });
  const { subAgents } = await swarmOf(stack.driver, run.conversationId);
  expect(subAgents.map(({ turns }) => turns.length)).toEqual(Array(63).fill(1));
  expect(await killed).toBeDefined();
  await replicas[0].restart();
}, 120_000);

describe('random operations', () => {
  const SLOTS = 3;
  const NAMES = ['a', 'b', 'c'];
  beforeAll(async () => {
    await stack.processes[0].stop();
    const env = { WAGGLE_PORT: new URL(stack.url).port, WAGGLE_MESH_SLOTS: String(SLOTS) };
    await stack.spawn(['gateway', 'router', 'tool-runner'], env);
    await stack.spawn(['swarm'], { WAGGLE_WORKER_CONCURRENCY: '8' });
  }, 120_000);

  const JOURNAL = `SELECT runs.agent, events.type, events.data FROM events
    JOIN runs ON runs.id = events.run_id WHERE events.conversation_id = $1 ORDER BY seq`;

  test.each([1, 2, 3])('lose and double no mail, within the slots (seed %i)', async (seed) => {
    const random = new Random(seed, 'mesh');
    const known = new Set(['/root']);
    let made = 0;
    const operation = (path) => {
      const target = random.pick([...known]);
      const message = `m${made++}`;
      const name = random.pick(NAMES);
      const tool = random.pick([
        'spawn',
        'send_message',
        'followup_task',
        'followup_task',
        'interrupt',
        'list',
      ]);
      if (tool === 'spawn') known.add(`${path}/${name}`);
      const given = {
        spawn: { task_name: name, message, fork_turns: 'none' },
        interrupt: { target },
        list: {},
      };
      return call(`agent_${tool}`, given[tool] ?? { target, message });
    };
    model.respondWith((body) => {
      const path = pathOf(body);
      const ends = made > 200 || (path !== '/root' && random.pick([true, false]));
      if (ends) return { text: `answer ${made++}` };
      return {
        ...calls(operation(path), operation(path)),
        text: 'So.',
        delayMs: random.pick([0, 10]),
      };
    });
    const { conversationId, status } = await stack.driver.ask('Go', { swarm: 'MESH' });
    expect(status).toBe('COMPLETED');
    const { unreadMail, subAgents } = await settled(conversationId);

    const sent = [];
    const received = [...unreadMail];
    const lastReply = new Map();
    const residents = [subAgents.filter(({ evicted }) => !evicted).length + 1];
    for (const { agent, type, data } of await stack.sql(JOURNAL, [conversationId])) {
      received.push(...(data.mail ?? []));
      if (type === 'model.replied') lastReply.set(agent, data);
      if (type === 'run.finished' && agent !== '/root' && data.status !== 'CANCELLED') {
        sent.push(lastReply.get(agent).text);
      }
      if (type !== 'tool.finished' || !data.ok) continue;
      const { message } = JSON.parse(
        lastReply.get(agent).toolCalls[data.key.split('.')[1]].arguments,
      );
      if (message) sent.push(message);
      if (data.tool === 'agent_list') residents.push(JSON.parse(data.text).agents.length);
    }
    const trimmed = (texts) => texts.map((text) => text.trim()).sort();
    expect(trimmed(received.map(({ payload }) => payload))).toEqual(trimmed(sent));
    expect(sent.length).toBeGreaterThan(20);
    expect(Math.max(...residents)).toBe(SLOTS);
    expect(unreadMail.filter(({ type }) => type === 'NEW_TASK')).toEqual([]);
    expect(stack.logs()).not.toMatch(/Could not advance/);
  });
});
