import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, until } from '@waggle/testing';
import { clientOf } from './cli-client.js';
import { cast, json, step } from './research/cast.js';
import { useScene } from './runs/scene.js';
import { Puppets, toolNames } from './swarm/puppets.js';

const scene = useScene();
let cli;
beforeAll(() => (cli = clientOf(scene.stack)));

describe('research', () => {
  test('is narrated, and its report can be saved', async () => {
    const gap = json({ missing: ['The date'], steps: [step('dates')] });
    cast(scene.model, { evaluate: [gap, json({ missing: [], steps: [] })] });
    const { stdout, stderr, code } = await cli.run('ask', '--mode', 'research', 'How is it?');
    expect(stderr).toMatch(
      /Planning[^]*Step budget: Read budget.md[^]*Step budget: completed[^]*Missing: The date\n· Repair, round 1[^]*Checking/,
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining('3 of 3 claims supported')]);

    const [, id] = /Run ([\w-]+)/.exec(stderr);
    expect((await cli.run('runs', 'report', id, '-o', '-')).stdout).toContain('- [1] ');
    expect((await cli.run('runs', 'report', id, '-o', 'a.docx')).stdout).toBe('a.docx\n');
    expect(readFileSync(join(cli.cwd, 'a.docx'), 'latin1')).toMatch(/^PK/);
    expect((await cli.run('runs', 'report', id, '-o', 'a.docx')).stderr).toContain('exists');
  }, 90_000);

  test('a plan under review is left waiting, started or dropped', async () => {
    cast(scene.model);
    const reviewed = ['ask', '--mode', 'research', '--review-plan'];
    const left = await cli.run(...reviewed, 'One');
    expect([left.code, left.stderr]).toEqual([3, expect.stringContaining('team: Read team.md')]);
    expect((await cli.run('ask', '-c', 'More')).stderr).toContain('waits for review');
    const started = await cli.run('runs', 'start', /runs start (\S+)/.exec(left.stderr)[1]);
    expect([started.code, started.stdout]).toEqual([0, expect.stringContaining('18,000')]);

    const prompted = (input) => cli.pipe(input, ...reviewed, '--on-approval', 'prompt', 'Two');
    expect((await prompted('what\ns\n')).stdout).toContain('18,000');
    expect((await prompted('drop\n')).stderr).toContain('was cancelled');
  }, 90_000);

  test('/research holds for one message, and for the reply if it asks back', async () => {
    const intent = [json({ intent: 'unclear', ask: 'Which?' }), json({ intent: 'fact' })];
    cast(scene.model, { intent, chat: [{ text: 'Welcome.' }] });
    const { stdout } = await cli.pipe('/research How is it?\nThe hives\nThanks\n', 'chat');
    expect(stdout).toMatch(/^Which\?\n[^]*18,000[^]*Welcome\.\n$/);
  }, 90_000);
});

describe('swarms', () => {
  test('/swarm sets the mode on the server, and --swarm does not undo it', async () => {
    scene.model.respondWith(() => ({ text: 'Yes.' }));
    const lines = 'One\n/swarm mesh\nTwo\n/swarm\n/swarm ring\n';
    const { stderr } = await cli.pipe(lines, 'chat', '--swarm', 'star');
    const [first, second] = scene.model.requests.map(toolNames);
    expect(first).toContain('spawn_subagent');
    expect(second).toContain('agent_spawn');
    expect(stderr).toMatch(/Swarm: mesh\.[^]*Swarm: mesh\.\nUse \/swarm star/);
  }, 90_000);

  test('agents that outlive the root are named, followed, and asked about', async () => {
    const mesh = new Puppets(scene.model, scene.driver);
    const asking = cli.run('ask', '--swarm', 'mesh', 'Work.');
    await mesh.spawn('/root', 'scout');
    await mesh.reply('/root', { text: 'Started.' });
    const { stderr, code } = await asking;
    expect(stderr).toContain('· NEW_TASK /root → /root/scout: Task of scout');
    const [, id] =
      /Still at work: \/root\/scout\. Follow them with "waggle runs follow (\S+)"/.exec(stderr);
    expect(code).toBe(0);

    const refused = await cli.pipe('/tree\n/swarm off\n', 'chat', '-c', id);
    expect(refused.stdout).toContain('/root/scout: running');
    expect(refused.stderr).toContain('The mesh still has work');

    await mesh.begin('/root/scout', 'write_file', { path: 'bees.md', content: 'Bees.' });
    const left = await cli.run('runs', 'follow', id);
    expect([left.code, left.stderr]).toEqual([3, expect.stringContaining('agent /root/scout')]);
    const waiting = cli.pipe('/wait\ny\n', 'chat', '-c', id, '--on-approval', 'prompt');
    await mesh.reply('/root/scout', { text: 'Twelve hives.' });
    expect((await waiting).stderr).toMatch(
      /\/root\/scout: completed[^]*FINAL_ANSWER \/root\/scout → \/root\n {2}│ Twelve hives\./,
    );
  }, 90_000);

  test('with an instance of its own, ask waits for them', async () => {
    const mesh = new Puppets(scene.model);
    const env = { ...scene.model.env, WAGGLE_DATA_DIR: join(cli.cwd, 'data') };
    const asking = runCli(['ask', '--swarm', 'mesh', 'Work.'], { cwd: cli.cwd, env });
    await until(() => mesh.pending.has('/root'), 120_000);
    await mesh.spawn('/root', 'scout');
    await mesh.reply('/root', { text: 'Started.' });
    await mesh.call('/root/scout', 'current_time', {});
    await mesh.reply('/root/scout', { text: 'Twelve hives.' });
    const { stderr, code } = await asking;
    expect([code, stderr]).toEqual([0, expect.stringContaining('│ Twelve hives.')]);
  }, 180_000);
});
