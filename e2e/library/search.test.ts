import { until } from '@waggle/testing';
import { call, gate, read, useScene } from '../runs/scene.js';
import { askWith, filesOf, tablesHolding } from './api.js';

const scene = useScene({ env: { WAGGLE_SWEEP_MS: '100', WAGGLE_TURN_INDEX_LAG_MS: '1500' } });
const people = {};
let admin, ann, bob;

beforeAll(async () => {
  people.ann = await scene.stack.join();
  people.bob = await scene.stack.join();
  [admin, ann, bob] = [scene.stack, people.ann, people.bob].map(filesOf);
});

function chat({ driver }, text, answer, sending) {
  scene.model.script({ text: answer });
  return driver.ask(text, sending);
}

const turnsFound = async (files, query) =>
  (await files.conversations(query)).items.map(({ runId }) => runId);
const count = async (from) => (await scene.stack.sql(`SELECT 1 FROM ${from}`)).length;

describe('searchKnowledge', () => {
  test('covers own uploads, the library, and shared and forked conversations, each once', async () => {
    const own = await bob.upload('own.md', 'Propolis seals.');
    const published = await ann.publish('all.md', 'Propolis heals.');
    const shared = await ann.upload('shared.md', 'Propolis sticks.');
    await ann.upload('private.md', 'Propolis stains.');
    const run = await chat(people.ann, 'Hello', 'Hi.', { fileIds: [shared, published] });
    const found = async () => (await bob.found('propolis')).sort();
    expect(await found()).toEqual([own, published]);

    await ann.share(run.conversationId, [people.bob.id]);
    expect(await found()).toEqual([own, published, shared]);
    const { driver } = people.bob;
    scene.model.script({ text: 'Again.' });
    await driver.ended(
      await driver.fork({ runId: run.id, stepId: (await driver.steps(run.id))[0].id }),
    );
    await ann.share(run.conversationId, []);
    expect(await found()).toEqual([own, published, shared]);

    await ann.replace(published, await ann.upload('all.md', 'Wax burns.'));
    expect(await admin.found('propolis')).toEqual([]);
  });

  test('finds Chinese words by two characters and by one, with their place', async () => {
    const fileId = await bob.upload('生活.md', '# 开头\n\n早睡。\n\n# 建议\n\n保持健康生活');
    for (const query of ['健康', '健']) {
      const [{ start, text, ...passage }] = await bob.search(query);
      expect(passage).toMatchObject({ fileId, heading: '建议' });
      const { passages } = await bob.get(fileId, 'passages { text }');
      expect(
        passages
          .map((each) => each.text)
          .join('')
          .slice(start),
      ).toBe(text);
    }
  });

  test("ranks alike before and after packing, whatever is in others' files of the same pack", async () => {
    const texts = [
      'nectar pollen',
      'nectar nectar comb',
      'pollen comb brood cell',
      'nectar brood frame lid base',
    ];
    const ids = await Promise.all(texts.map((text, at) => bob.upload(`${at}.txt`, text)));
    const queries = ['nectar pollen', 'comb nectar', 'brood pollen'];
    const results = () => Promise.all(queries.map((query) => bob.search(query)));
    const before = await results();

    const others = [];
    while (others.length < 70) {
      others.push(await ann.store('other.txt', `pollen brood frame zq${others.length}packed`));
    }
    for (const id of others) await ann.read(id);
    await until(async () => (await count('files WHERE pack_id IS NULL')) < 32);
    expect(await count(`files WHERE pack_id IS NOT NULL AND id = '${ids[0]}'`)).toBe(1);
    expect(await results()).toEqual(before);
    expect(await bob.found('zq0packed')).toEqual([]);
    expect((await ann.found('frame', 100)).sort()).toEqual(others.toSorted());

    await ann.delete(others[0]);
    expect(await tablesHolding(scene.stack, 'zq0pack')).toEqual([]);
    expect(await ann.found('zq1packed')).toEqual([others[1]]);
    expect(await results()).toEqual(before);
  });
});

describe('searchConversations', () => {
  test('finds messages and answers at once, newest first, in pages', async () => {
    const first = await chat(
      people.ann,
      'When do lindens flower?',
      'In June, 对蜜蜂的健康很好。\0',
    );
    const { conversationId } = first;
    const second = await chat(people.ann, 'And then?', 'The flowering ends in July.', {
      conversationId,
    });

    expect(await turnsFound(ann, 'flowers')).toEqual([second.id, first.id]);
    for (const query of ['linden june', '健康', '蜂'])
      expect(await turnsFound(ann, query)).toEqual([first.id]);
    for (const query of ['linden july', 'the']) expect(await turnsFound(ann, query)).toEqual([]);

    const { items, next } = await ann.conversations('flower', { first: 1 });
    expect(items).toEqual([
      {
        runId: second.id,
        conversation: { id: conversationId, title: 'When do lindens flower?' },
        snippet: { text: 'And then? The flowering ends in July.', matches: [[14, 23]] },
      },
    ]);
    expect(await ann.conversations('flower', { after: next })).toMatchObject({
      items: [{ runId: first.id }],
      next: null,
    });
    await expect(ann.conversations(' ')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  });

  test('indexes in the background, and again when a run that was open has ended', async () => {
    const answer = gate();
    scene.model.respondWith(() => answer.opened.then(() => ({ text: 'Mostly clover.' })));
    const id = await people.bob.driver.send('What grows in the meadow?');
    await until(async () => (await count(`turn_texts WHERE run_id = '${id}' AND open`)) === 1);
    answer.open();
    await until(async () => (await count(`turn_texts WHERE run_id = '${id}' AND NOT open`)) === 1);
    expect(await turnsFound(bob, 'meadow clover')).toEqual([id]);
  });
});

test("a word in a private file or conversation reaches nobody else's search, prompt or event", async () => {
  const fileId = await ann.upload('zqname.md', 'The apiary password is zqfile.');
  await ann.upload('loose.md', 'The apiary gate code is zqloose.');
  const hers = await askWith(scene, people.ann, [read('zqname.md')], { fileIds: [fileId] });
  const { conversationId } = hers;
  scene.model.respondWith(undefined);
  await chat(people.ann, 'The apiary alarm is zqmessage.', 'Noted: zqanswer.', { conversationId });
  await ann.publish('open.md', 'The apiary opens at nine.');
  const QUERY = 'apiary password gate alarm noted';
  const looking = [
    call('search_knowledge', { query: QUERY }),
    call('list_dir'),
    call('list_dir', { path: '/library' }),
    call('run_command', { command: 'grep -r apiary . /library; find / -name "*.md"' }),
  ];

  async function seenBy(person) {
    const files = filesOf(person);
    scene.model.requests.length = 0;
    const run = await askWith(scene, person, looking);
    const inRun = JSON.stringify([run, await person.driver.events(run.id), scene.model.requests]);
    expect(inRun).toContain('opens at nine');
    const searched = [
      await files.search(QUERY),
      await files.conversations('apiary'),
      await files.library(),
    ];
    const markers = (seen) =>
      [...new Set(seen.match(/zq(name|file|loose|message|answer)/g))].sort();
    return { inRun: markers(inRun), searched: markers(JSON.stringify(searched)) };
  }

  const NOTHING = { inRun: [], searched: [] };
  expect(await seenBy(people.bob)).toEqual(NOTHING);
  expect(await seenBy(scene.stack)).toEqual(NOTHING);
  // Not even her own other runs, which she may share later.
  const shared = ['zqanswer', 'zqfile', 'zqmessage', 'zqname'];
  expect(await seenBy(people.ann)).toEqual({ inRun: [], searched: [...shared, 'zqloose'].sort() });

  await ann.share(conversationId, [people.bob.id]);
  expect(await seenBy(people.bob)).toEqual({ inRun: [], searched: shared });
  await ann.share(conversationId, []);
  expect(await seenBy(people.bob)).toEqual(NOTHING);
});
