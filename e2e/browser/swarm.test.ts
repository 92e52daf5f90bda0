import { call, calls, contents } from '../runs/scene.js';
import { Puppets } from '../swarm/puppets.js';
import { onMockedStack } from './mocked.js';

const world = onMockedStack({ env: { WAGGLE_MESH_SLOTS: '64', WAGGLE_MAX_TOOL_CALLS: '64' } });

/** The root's first call is waiting when this returns. */
async function startMesh() {
  const { ui, model } = world;
  const puppets = new Puppets(model);
  await command(ui, '/swarm mesh');
  await ui.button('Swarm: Mesh').waitFor();
  await ui.send('Work.');
  return puppets;
}

async function command(ui, text) {
  await ui.composer.fill(text);
  await ui.composer.press('Enter');
}

const agent = (path) => world.ui.dialog.getByTitle(path, { exact: true });

test('the chip follows the server, from the menu, a command and another tab', async () => {
  const { ui, model } = world;
  model.script({ text: 'Hello.' });
  await ui.click('Swarm: No swarm');
  await ui.page.getByRole('menuitemradio', { name: /^Star/ }).click();
  await ui.ask('Hi');
  expect(JSON.stringify(model.requests.at(-1).tools)).toContain('spawn_subagent');

  const other = await ui.page.context().newPage();
  await other.goto(ui.page.url());
  await ui.button('Swarm: Star', other).waitFor();
  await command(ui, '/swarm ring');
  await ui.see('Use /swarm star, /swarm mesh or /swarm off.');
  await command(ui, '/Swarm OFF');
  await ui.button('Swarm: No swarm', other).waitFor();
  await ui.click('Swarm: No swarm', other);
  await other.getByRole('menuitemradio', { name: /^Mesh/ }).click();
  await ui.button('Swarm: Mesh').waitFor();
  expect(await ui.turns.count()).toBe(1);
});

test('agents outlive the root: tree, mail, approval, late results, transcript and replay', async () => {
  const { ui } = world;
  const mesh = await startMesh();
  await mesh.spawn('/root', 'scout');
  await mesh.spawn('/root/scout', 'scribe');
  await mesh.call('/root/scout', 'agent_send_message', { target: '/root', message: 'Found bees' });
  await mesh.call('/root', 'agent_wait', {});
  await ui.see('Found bees', ui.turn);
  await mesh.reply('/root', { text: 'They are on it.' });
  await ui.see('2 agents are still at work.');

  await ui.click('Swarm: Mesh');
  await ui.page.getByRole('menuitemradio', { name: /^Star/ }).click();
  await ui.see('The mesh still has work');
  await ui.button('Swarm: Mesh').waitFor();

  await ui.click('Show agents');
  await ui.see('Running', agent('/root/scout/scribe'));
  await ui.see(/tokens in/, agent('/root/scout'));
  await ui.see('Task of scribe', ui.dialog);
  await mesh.begin('/root/scout/scribe', 'write_file', { path: 'bees.md', content: 'Bees.' });
  await ui.see('Asked by /root/scout/scribe', ui.approval('bees.md'));
  await ui.click('Approve', ui.approval('bees.md'));
  await mesh.reply('/root/scout/scribe', { text: 'Written down.' });
  await ui.see('Completed', agent('/root/scout/scribe'));
  await mesh.call('/root/scout', 'agent_wait', {});
  await mesh.reply('/root/scout', { text: 'All **counted**.' });
  await ui.see('Arrived after the answer');
  await ui.see('All counted.');
  await ui.miss('still at work');

  await agent('/root/scout').click();
  await ui.page.waitForURL(/\/agents\/scout\?agents/);
  await ui.page.reload();
  await ui.see('Task of scout', ui.turn);
  await ui.see('Written down.', ui.turn);
  expect(await ui.answer()).toBe('All counted.');
  expect(await ui.composer.count()).toBe(0);

  await ui.follow('Back to the conversation');
  await ui.see('They are on it.');
  await ui.follow('Trace');
  await ui.follow('Replay');
  await ui.see('Found bees', ui.page.getByRole('list', { name: 'Mail' }));
});

test('Stop reaches 63 agents after the answer, and the page got none of their tokens', async () => {
  const { ui, model } = world;
  const frames = [];
  ui.page.on('websocket', (socket) => socket.on('framereceived', (f) => frames.push(f.payload)));
  await ui.page.reload();
  const spawns = Array.from({ length: 63 }, (_, n) =>
    call('agent_spawn', { task_name: `a${n}`, message: 'Wait.' }),
  );
  model.respondWith((body) => {
    const isRoot = contents(body, 'user').join().includes('You are /root,');
    if (!isRoot) return { text: 'Humming', ...calls(call('agent_wait', { timeout_ms: 600_000 })) };
    return contents(body, 'tool').length > 0 ? { text: 'Started.' } : calls(...spawns);
  });
  await command(ui, '/swarm mesh');
  await ui.button('Swarm: Mesh').waitFor();
  expect(await ui.ask('Work.')).toBe('Started.');
  await ui.see('63 agents are still at work.');
  await ui.click('Show agents');
  await ui.see('Waiting', agent('/root/a62'));
  await ui.click('Stop agents');
  await ui.miss('still at work');
  expect(await ui.dialog.getByText('Stopped', { exact: true }).count()).toBe(63);
  expect(frames.join()).toContain('TextDelta');
  expect(frames.join()).not.toMatch(/"text":"Hum/);
});
