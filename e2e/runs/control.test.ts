import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { textOf, until } from '@waggle/testing';
import { call, calls, contents, gate, ofType, plan, read, useScene, write } from './scene.js';

const scene = useScene();

const exists = (name) => existsSync(join(scene.folder, name));
const refusal = (code) => ({ code });
const untilText = (id) => scene.driver.events(id, { isLast: ({ type }) => type === 'TextDelta' });

async function asked(...replies) {
  scene.model.script(...replies);
  const id = await scene.driver.send('Write it');
  return scene.driver.asking(id, replies[0].toolCalls.length);
}

describe('an approval', () => {
  test('shows the exact call, and is decided once', async () => {
    const { driver } = scene;
    const run = await asked(calls(write('a.md')), { text: 'Written.' });
    const [approval] = run.pendingApprovals;
    expect(approval).toMatchObject({
      tool: 'write_file',
      arguments: { path: 'a.md', content: 'Honey.\n' },
      preview: '--- /dev/null\n+++ b/a.md\n@@ -0,0 +1,1 @@\n+Honey.\n',
      risk: 'WRITE',
      agent: '/root',
    });
    expect(exists('a.md')).toBe(false);

    const tries = await Promise.allSettled([1, 2, 3].map(() => driver.decide(approval.id, true)));
    expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['CONFLICT', 'CONFLICT']);
    expect((await driver.ended(run.id)).answer).toBe('Written.');
    expect(readFileSync(join(scene.folder, 'a.md'), 'utf8')).toBe('Honey.\n');
    await expect(driver.decide(approval.id, false)).rejects.toMatchObject(refusal('CONFLICT'));
  });

  test('is not asked for a call that cannot work', async () => {
    const bad = [call('write_file', { path: 'b.md' }), write('../b.md'), write('budget.md')];
    scene.model.script(calls(...bad), { text: 'Sorry.' });
    const events = await scene.driver.events(await scene.driver.send('Write it'));
    expect(ofType(events, 'ApprovalRequested')).toEqual([]);
    expect(ofType(events, 'ToolFinished').map(({ ok }) => ok)).toEqual([false, false, false]);
  });

  test('does not pass to other arguments under the same call id', async () => {
    const { driver } = scene;
    const same = (path) => calls({ ...write(path), id: 'same' });
    const run = await asked(same('c.md'), same('d.md'), { text: 'Done.' });
    await driver.decide(run.pendingApprovals[0].id, true);
    const again = await driver.asking(run.id);
    expect(again.pendingApprovals[0].arguments.path).toBe('d.md');
    expect([exists('c.md'), exists('d.md')]).toEqual([true, false]);
    await driver.decide(again.pendingApprovals[0].id, false);
    await driver.ended(run.id);
  });

  test('does not hold once the journalled arguments differ from the approved ones', async () => {
    const run = await asked(calls(write('e.md')), { text: 'Done.' });
    await scene.stack.sql(
      `UPDATE events SET data = replace(data::text, 'e.md', 'f.md')::json
       WHERE run_id = $1 AND type = 'model.replied'`,
      [run.id],
    );
    await scene.driver.decide(run.pendingApprovals[0].id, true);
    await scene.driver.ended(run.id);
    expect(scene.lastResult()).toContain('no approval in force');
    expect([exists('e.md'), exists('f.md')]).toEqual([false, false]);
  });

  test('of parallel calls can go either way, and the model hears the reason', async () => {
    const { driver, model } = scene;
    const run = await asked(calls(write('yes.md'), write('no.md')), { text: 'One of two.' });
    const idOf = (path) => run.pendingApprovals.find((each) => each.arguments.path === path).id;
    await driver.decide(idOf('no.md'), false, { reason: 'Not that one.' });
    await driver.decide(idOf('yes.md'), true);
    await driver.ended(run.id);
    expect(contents(model.requests[1], 'tool')).toEqual([
      'Created yes.md (7 bytes).',
      'Error: A person denied this call, so it was not run. Their reason: Not that one.',
    ]);
    expect([exists('yes.md'), exists('no.md')]).toEqual([true, false]);
    await scene.expectExactTrace(run);
  });

  test('can allow its tool for the run, until that is taken back', async () => {
    const { driver, model, stack } = scene;
    const { open, opened } = gate();
    const third = { ...calls(write('3.md')), holdAfterText: opened };
    const run = await asked(calls(write('1.md')), calls(write('2.md')), third);
    await driver.decide(run.pendingApprovals[0].id, true, { allow: true });
    const allowed = await driver.when(run.id, () => model.requests.length === 3);
    expect(allowed.allowedTools).toEqual(['write_file']);
    expect(exists('2.md')).toBe(true);

    await stack.client.query(
      `mutation { revokeAllowance(runId: "${run.id}", tool: "write_file") { id } }`,
    );
    open();
    const again = await driver.asking(run.id);
    expect(exists('3.md')).toBe(false);

    model.script({ text: 'Done.' }, calls(write('4.md')));
    await driver.decide(again.pendingApprovals[0].id, true, { allow: true });
    const next = await driver.send('Another', { conversationId: run.conversationId });
    expect((await driver.asking(next)).allowedTools).toEqual([]);
    await driver.cancel(next);
  });
});

describe('cancelling', () => {
  test('keeps the partial answer, and hangs up on the provider', async () => {
    const { driver, model } = scene;
    model.script({ pieces: ['So far'], text: 'So far', stall: true });
    const id = await driver.send('Tell');
    await untilText(id);
    await driver.cancel(id);
    const run = await driver.ended(id);
    expect(run).toMatchObject({
      status: 'CANCELLED',
      answer: 'So far',
      usage: { estimated: true },
    });
    expect(textOf(await driver.events(id))).toBe('So far');
    await until(() => model.aborted === 1);

    model.script({ text: 'And the rest.' });
    const retried = await driver.ended(await driver.retry(id));
    expect(contents(model.requests[1], 'assistant')).toEqual(['So far']);
    await scene.expectExactTrace(run, retried);
  });

  test('stops a whole tree, with its streams and approvals', async () => {
    const { driver, model } = scene;
    const tasks = ['talk', 'write'].map((name) => ({ name, goal: name }));
    const later = { name: 'later', goal: 'later', needs: ['talk'] };
    const replies = {
      Split: { ...plan(...tasks, later), text: 'Splitting.' },
      talk: { pieces: ['Talking'], text: 'Talking', stall: true },
      write: calls(write('never.md')),
    };
    model.respondWith((body) => replies[contents(body, 'user')[0]]);
    const id = await driver.send('Split');
    await driver.events(id, { isLast: ({ text }) => text === 'Talking' });
    const [approval] = (await driver.asking(id)).pendingApprovals;
    expect(approval.agent).toBe('/root/write');

    await driver.cancel(id);
    const run = await driver.ended(id);
    expect(run).toMatchObject({ status: 'CANCELLED', answer: 'Splitting.', pendingApprovals: [] });
    expect(run.tasks.map(({ status }) => status)).toEqual(['FAILED', 'FAILED', 'SKIPPED']);
    expect(await driver.ended(run.tasks[0].runId)).toMatchObject({
      status: 'CANCELLED',
      answer: 'Talking',
    });
    expect((await driver.ended(run.tasks[1].runId)).status).toBe('CANCELLED');
    await until(() => model.aborted === 1);
    await expect(driver.decide(approval.id, true)).rejects.toMatchObject(refusal('CONFLICT'));
    expect(model.requests).toHaveLength(3);
  });

  test('leaves no call without a result for the next turn', async () => {
    const { driver, model } = scene;
    const run = await asked(calls(write('never.md')), { text: 'Fine.' });
    await driver.cancel(run.id);
    const next = await driver.ask('Never mind', { conversationId: run.conversationId });
    expect(next.answer).toBe('Fine.');
    expect(contents(model.requests[1], 'tool')).toEqual([expect.stringContaining('was stopped')]);
    expect(exists('never.md')).toBe(false);
  });
});

describe('steering', () => {
  test('is answered, even when it comes during the last reply', async () => {
    const { driver, model } = scene;
    const { open, opened } = gate();
    model.script({ text: 'Hello.', holdAfterText: opened }, { text: 'Bonjour.' });
    const id = await driver.send('Greet me');
    await untilText(id);
    await driver.steer(id, 'In French');
    open();
    const run = await driver.ended(id);
    expect(run.answer).toBe('Hello.\n\nBonjour.');
    expect((await driver.steps(id)).map(({ goal }) => goal)).toEqual(['Greet me', 'In French']);
    await expect(driver.steer(id, 'Late')).rejects.toMatchObject(refusal('CONFLICT'));
    await scene.expectExactTrace(run);
  });

  test('never comes between a call and its result', async () => {
    const { driver, model } = scene;
    const run = await asked(calls(write('steered.md')), { text: 'Short.' });
    await driver.steer(run.id, 'Be brief');
    await driver.decide(run.pendingApprovals[0].id, true);
    await driver.ended(run.id);
    const roles = model.requests[1].messages.map(({ role }) => role);
    expect(roles).toEqual(['system', 'user', 'assistant', 'tool', 'user']);
    await scene.expectExactTrace(run);
  });

  test('gives a run that was going in circles its tools back', async () => {
    const { driver, model } = scene;
    const { open, opened } = gate();
    model.script(
      ...Array(5).fill(calls(read('missing.md'))),
      { text: 'I am stuck.', holdAfterText: opened },
      calls(read('budget.md')),
      { text: 'Found it [1].' },
    );
    const id = await driver.send('Find the budget');
    await untilText(id);
    await driver.steer(id, 'Try budget.md');
    open();
    expect((await driver.ended(id)).answer).toMatch(/^I am stuck\..*Found it \[1\]\.$/s);
    await scene.expectExactTrace({ id });
  });
});

test('a retry goes on from the last good step, once', async () => {
  const { driver, model } = scene;
  const failed = await asked(calls(write('once.md')), { status: 400 }, { text: 'Written.' });
  await expect(driver.retry(failed.id)).rejects.toMatchObject(refusal('CONFLICT'));
  await driver.decide(failed.pendingApprovals[0].id, true);
  expect((await driver.ended(failed.id)).status).toBe('FAILED');

  const [id, again] = await Promise.all([driver.retry(failed.id), driver.retry(failed.id)]);
  expect(again).toBe(id);
  expect(await driver.ended(id)).toMatchObject({ message: null, answer: 'Written.' });
  expect(model.requests[2]).toEqual(model.requests[1]);
  expect(ofType(await driver.events(id), 'ToolCalled')).toEqual([]);
});

describe('with a short life for approvals', () => {
  scene.useRouter({ WAGGLE_APPROVAL_TTL_MS: '200' });

  test('one that nobody decides expires, and the model hears of it', async () => {
    const { driver, model } = scene;
    model.script(calls(write('late.md')), { text: 'Nobody came.' });
    const events = await driver.events(await driver.send('Write it'));
    expect(scene.lastResult()).toContain('Nobody approved this call in time');
    const [{ approval }] = ofType(events, 'ApprovalRequested');
    await expect(driver.decide(approval.id, true)).rejects.toMatchObject({
      code: 'CONFLICT',
      message: expect.stringContaining('expired'),
    });
    expect(exists('late.md')).toBe(false);
  });
});

describe('with a short time-out', () => {
  const timeoutMs = 4000;
  scene.useRouter({ WAGGLE_RUN_TIMEOUT_MS: String(timeoutMs) });

  test('work ends there with its text kept, and waiting does not count', async () => {
    const { driver, model } = scene;
    const waiting = await asked(calls(write('patient.md')));
    model.script({ text: 'So far', stall: true }, { text: 'Written.' });
    const [slow] = await Promise.all([driver.ask('Tell'), sleep(timeoutMs)]);
    expect(slow).toMatchObject({ status: 'FAILED', answer: 'So far' });
    expect(slow.error).toContain('timed out after 4 s');
    await until(() => model.aborted === 1);

    await driver.decide(waiting.pendingApprovals[0].id, true);
    expect((await driver.ended(waiting.id)).status).toBe('COMPLETED');
  });
});
