import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '@waggle/testing';
import { call, calls, contents, gate, useScene } from '../runs/scene.js';
import {
  contract,
  documentedSkill,
  listSkills,
  scriptSkill,
  uploadSkills,
  writeFiles,
} from './skill-files.js';

const scene = useScene({ env: { WAGGLE_LEASE_MS: '4000', WAGGLE_SKILL_SHORTLIST: '12' } });

const DONE = { text: 'Done.' };
const NUMBER = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
const python = (code) => ({ text: `Here:\n\`\`\`python\nimport json, sys\n${code}\n\`\`\`` });
const DOUBLE = python('print(json.dumps({"n": json.load(sys.stdin)["n"] * 2}))');

const skillsIn = ({ tools }) =>
  tools.map((tool) => tool.function.name).filter((name) => name.includes('skill'));
const results = () => contents(scene.model.requests.at(-1), 'tool');

async function using(...made) {
  scene.model.script(calls(...made), DONE);
  return scene.driver.ask('Go');
}

/** A published profile whose job has these packs. */
async function agentWith(name, packs, skills) {
  const { client, workspaceId } = scene.stack;
  await client.query(
    'mutation ($workspaceId: ID!, $job: JobInput!) { saveJob(workspaceId: $workspaceId, job: $job) { __typename } }',
    { workspaceId, job: { name, description: name, packs } },
  );
  const { driver } = await scene.stack.join({ jobs: [name] });
  const { createProfile } = await client.query(
    'mutation ($workspaceId: ID!, $content: ProfileContentInput!) { createProfile(workspaceId: $workspaceId, content: $content) { id } }',
    { workspaceId, content: { name, job: name, skills } },
  );
  await client.query('mutation ($id: ID!) { publishProfile(id: $id) { id } }', createProfile);
  return (text) => driver.ask(text, { profileId: createProfile.id });
}

test('the built-in skills are in a prompt only when the message is about them', async () => {
  scene.model.script(DONE, DONE, DONE);
  for (const text of [
    'What is the budget?',
    'Write the minutes of this meeting',
    '把5英里换算成公里',
  ]) {
    await scene.driver.ask(text);
  }
  expect(scene.model.requests.map(skillsIn)).toEqual([
    [],
    ['skill_meeting-notes'],
    ['skill_convert-units'],
  ]);
});

test("the manual's example runs without a restart", async () => {
  writeFiles(join(scene.stack.dataDir, 'skills'), documentedSkill());
  await until(async () =>
    (await listSkills(scene.stack)).some(({ name, error }) => name === 'shipping-cost' && !error),
  );
  const parcels = [
    { zone: 'europe', kg: 2 },
    { zone: 'moon', kg: 1 },
    { zone: 'europe', kg: 0 },
  ];
  const run = await using(...parcels.map((parcel) => call('skill_shipping-cost', parcel)));
  expect(skillsIn(scene.model.requests[0])).toEqual(['skill_shipping-cost']);
  expect(results()).toEqual([
    expect.stringMatching(/- Give the price in euros\n- Name the zone[^]*\{"euros": 12\.0\}/),
    expect.stringContaining('found nothing'),
    expect.stringContaining('kg must be > 0'),
  ]);
  await scene.expectExactTrace(run);
});

describe('with skills of every mode', () => {
  beforeAll(() =>
    uploadSkills(scene.stack, {
      ...scriptSkill('echo', 'return input', { argument_resolver: 'message' }),
      ...scriptSkill(
        'relay',
        'return input.say',
        { output_schema: 'n.json' },
        { 'n.json': NUMBER },
      ),
      ...scriptSkill(
        'look',
        `fs.writeFileSync('out.txt', 'made');
         fs.writeFileSync('t.block.json', '{"type":"table","columns":["a"],"rows":[[1]]}');
         const paths = ['data/a.txt', '/skill/data/a.txt', 'unlisted.txt', 'budget.md'];
         return paths.filter((path) => fs.existsSync(path));`,
        { data_paths: 'data' },
        { 'data/a.txt': 'a', 'unlisted.txt': 'b' },
      ),
      'style/SKILL.md': contract({ name: 'style', description: 'House style' }, 'Be terse.'),
      'style/references/words.md': 'Never say synergy.',
      'style/scripts/count.py': 'import sys\nprint(len(sys.argv[1]))',
      'note.md': contract(
        { description: 'Files a note', execution_mode: 'builtin_tool', executor: 'write_file' },
        'Say where it is.',
      ),
      'find.md': contract({
        description: 'Looks things up',
        execution_mode: 'builtin_tool',
        executor: 'search_knowledge',
        argument_resolver: 'message',
      }),
      'n.json': NUMBER,
      'double.md': contract(
        {
          description: 'Doubles',
          execution_mode: 'generated_code',
          input_schema: 'n.json',
          output_schema: 'n.json',
        },
        'Multiply n by two.',
      ),
    }),
  );

  test('a message resolver passes the message and the history', async () => {
    scene.model.script({ text: 'Hello.' }, calls(call('skill_echo'), call('skill_find')), DONE);
    const { conversationId } = await scene.driver.ask('Hi');
    const { sources } = await scene.driver.ask('The first harvest', { conversationId });
    const history = [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: 'Hello.' },
    ];
    expect(sources.map(({ text }) => text)).toEqual(
      expect.arrayContaining([
        JSON.stringify({ message: 'The first harvest', history }),
        expect.stringContaining('ninth of June'),
      ]),
    );
  });

  test('each kind of result reaches the model, and a wrong output is a failure', async () => {
    const said = [{ status: 'partial', n: 1 }, { status: 'needs_input' }, { n: 'one' }, undefined];
    await using(...said.map((say) => call('skill_relay', { say })));
    expect(results()).toEqual([
      expect.stringContaining('partial answer'),
      expect.stringContaining('needs more from the user'),
      expect.stringMatching(/^Error: .*output_schema \(n must be number\)/),
      expect.stringMatching(/^Error: .*must print one JSON value/),
    ]);
  });

  test('a script sees its data and no more of its folder, and what it writes is shown', async () => {
    const { id, sources } = await using(call('skill_look'));
    expect(JSON.parse(sources[0].text)).toEqual(['data/a.txt', '/skill/data/a.txt', 'budget.md']);
    const { run } = await scene.stack.client.query(
      'query ($id: ID!) { run(id: $id) { blocks { type: __typename } } }',
      { id },
    );
    expect(run.blocks.map(({ type }) => type).sort()).toEqual(['FileBlock', 'TableBlock']);
  });

  test('a standard folder is disclosed step by step', async () => {
    await using(
      call('skill_style'),
      call('skill_style', { file: 'references/words.md' }),
      call('skill_style', { run: 'scripts/count.py', args: ['four'] }),
      call('skill_style', { file: '../note.md' }),
    );
    expect(JSON.stringify(scene.model.requests[0])).not.toMatch(/terse|synergy/);
    expect(results()).toEqual([
      expect.stringMatching(/Be terse\.[^]*references\/words\.md, scripts\/count\.py$/),
      expect.stringContaining('Never say synergy.'),
      expect.stringContaining('\n4\n'),
      expect.stringContaining('has no file'),
    ]);
  });

  test("a skill has its tool's risk, also through use_skill", async () => {
    const input = { path: 'n.md', content: 'Noted.' };
    scene.model.script(calls(call('use_skill', { name: 'note', input })), DONE);
    const { id, pendingApprovals } = await scene.driver.asking(await scene.driver.send('Go'));
    expect(pendingApprovals).toMatchObject([
      { tool: 'skill_note', risk: 'WRITE', arguments: input },
    ]);
    expect(existsSync(join(scene.folder, 'n.md'))).toBe(false);
    await scene.driver.decide(pendingApprovals[0].id, true);
    await scene.driver.ended(id);
    expect(readFileSync(join(scene.folder, 'n.md'), 'utf8')).toBe('Noted.');
    expect(scene.lastResult()).toMatch(/Created n\.md[^]*Say where it is/);
  });

  test('a skill needs its own grant and that of its tool, and opens no files without one', async () => {
    const ask = await agentWith('narrow', ['skills'], ['look', 'find', 'note']);
    const note = call('skill_note', { path: 'x.md', content: 'x' });
    const made = [
      call('skill_find'),
      note,
      call('use_skill', { name: 'echo' }),
      call('skill_look'),
    ];
    scene.model.script(calls(...made), DONE);
    await ask('The first harvest');
    expect(skillsIn(scene.model.requests[0])).toEqual(['skill_look']);
    expect(results()).toEqual([
      expect.stringContaining('may not use skill_find'),
      expect.stringContaining('may not use skill_note'),
      expect.stringContaining('profile does not list'),
      expect.stringContaining('["data/a.txt","/skill/data/a.txt"]'),
    ]);
  });

  test('a skill gets no rows for a run that may not query tables', async () => {
    const schema = { properties: { values: { type: 'array', items: { type: 'number' } } } };
    const fields = { input_schema: 'in.json' };
    await uploadSkills(
      scene.stack,
      scriptSkill('sums', 'return input', fields, { 'in.json': schema }),
    );
    const ask = await agentWith('blind', ['skills'], ['sums']);
    scene.model.script(calls(call('skill_sums', { values: 'SELECT 1' })), DONE);
    await ask('Go');
    expect(scene.lastResult()).toContain('may not use query_table');
  });

  test('a generated program is repaired once, and no more', async () => {
    const asked = calls(call('skill_double', { n: 21 }));
    scene.model.script(asked, python('print(1 / 0)'), DOUBLE, DONE);
    const run = await scene.driver.ask('Go');
    const [, first, repair] = scene.model.requests.map((each) => contents(each, 'user').at(-1));
    expect(first).toMatch(/Multiply n by two[^]*\{"n":21\}/);
    expect(repair).toMatch(/print\(1 \/ 0\)[^]*ZeroDivisionError/);
    expect(scene.lastResult()).toContain('{"n": 42}');
    await scene.expectExactTrace(run);

    scene.model.script(asked, python('print("{}")'), python('print("{}")'), DONE);
    expect((await scene.driver.ask('Go')).answer).toBe('Done.');
    expect(scene.lastResult()).toMatch(/^Error: .*required property 'n'/);
  });

  test('a crash during the repair does not have the first program written again', async () => {
    const never = gate();
    const held = { ...DOUBLE, holdAfterText: never.opened };
    scene.model.script(calls(call('skill_double', { n: 2 })), python('1 / 0'), held, DOUBLE, DONE);
    const id = await scene.driver.send('Go');
    await until(() => scene.model.requests.length === 3);
    await scene.router.stop('SIGKILL');
    scene.router = await scene.stack.spawn(['router']);
    expect(await scene.driver.ended(id)).toMatchObject({
      answer: 'Done.',
      usage: { estimated: true },
    });
    expect(scene.model.requests).toHaveLength(5);
    expect(contents(scene.model.requests[3], 'user').at(-1)).toContain('This program was tried');
    expect(scene.lastResult()).toContain('{"n": 4}');
    never.open();
  });

  test('of 500 skills, a run gets a shortlist and finds the rest', async () => {
    const schema = {
      properties: { a: { type: 'string', description: 'Some words. '.repeat(200) } },
    };
    const filler = (n) =>
      contract({ description: `Ledger ${n}`, execution_mode: 'generated', input_schema: 's.json' });
    await uploadSkills(scene.stack, {
      ...Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`f${n}.md`, filler(n)])),
      's.json': schema,
      ...scriptSkill('tides', 'return "high"', { description: 'Tide tables', trigger: '潮汐时间' }),
      ...scriptSkill('pollen', 'return input', { description: 'Counts pollen' }),
    });
    scene.model.script(
      calls(call('find_skills', { query: 'pollen count' })),
      calls(call('use_skill', { name: 'pollen', input: { grains: 3 } })),
      DONE,
    );
    const run = await scene.driver.ask('明天的潮汐怎么样？');
    const { requests } = scene.model;
    expect(skillsIn(requests[0])).toEqual(['find_skills', 'use_skill', 'skill_tides']);
    expect(requests[2].tools).toEqual(requests[0].tools);
    expect(results()).toEqual([
      expect.stringMatching(/^Best first.*\n\{"name":"pollen"/),
      expect.stringContaining('{"grains":3}'),
    ]);
    await scene.expectExactTrace(run);

    scene.model.script(DONE);
    await scene.driver.ask('And ledger 77?', { conversationId: run.conversationId });
    const offered = skillsIn(requests.at(-1)).slice(2);
    expect(offered.slice(0, 2)).toEqual(['skill_pollen', 'skill_f77']);
    expect(offered.length).toBeLessThanOrEqual(12);
  });
});
