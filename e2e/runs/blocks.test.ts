import { writingFiles } from './outputs.js';
import { useScene } from './scene.js';

const scene = useScene();

const BLOCK = `{
  type: __typename
  ... on TableBlock { title columns rows }
  ... on ChartBlock { kind x y }
  ... on StepsBlock { steps { label state } }
  ... on FileBlock { artifactId name bytes }
}`;
const GRID = { columns: ['hive', 'kg'], rows: [['=A1', 12.5]] };
const PAGE = '<script>alert(document.cookie)</script>';

function writing(files) {
  scene.model.script(writingFiles(files), { text: 'Here it is.' });
  return scene.driver.send('Show it');
}

async function blocksOf(id) {
  await scene.driver.ended(id);
  const query = `query ($id: ID!) { run(id: $id) { blocks ${BLOCK} } }`;
  return (await scene.stack.client.query(query, { id })).run.blocks;
}

test('typed blocks stream into the answer, and come along into a fork and an import', async () => {
  const { driver, stack } = scene;
  const id = await writing({
    'a.block.json': { type: 'table', title: 'Honey', ...GRID },
    'b.block.json': { type: 'chart', kind: 'bar', x: 'hive', y: ['kg'], ...GRID },
    'c.block.json': { type: 'steps', steps: [{ label: 'Weigh' }] },
  });
  const streamed = [];
  const events = `subscription ($id: ID!) { runEvents(runId: $id) { ... on BlockShown { block ${BLOCK} } } }`;
  for await (const { runEvents } of stack.client.subscribe(events, { id })) {
    if (runEvents.block) streamed.push(runEvents.block);
  }
  expect(streamed).toEqual([
    { type: 'TableBlock', title: 'Honey', ...GRID },
    { type: 'ChartBlock', kind: 'BAR', x: 'hive', y: ['kg'] },
    { type: 'StepsBlock', steps: [{ label: 'Weigh', state: 'DONE' }] },
  ]);
  expect(await blocksOf(id)).toEqual(streamed);
  expect((await driver.run(id)).sources).toEqual([]);
  expect(await blocksOf(await driver.import(await driver.export(id)))).toEqual(streamed);

  scene.model.script({ text: 'Again.' });
  const fork = await driver.ended(
    await driver.fork({ runId: id, stepId: (await driver.steps(id))[1].id }),
  );
  const { conversation } = await stack.client.query(
    `query ($id: ID!) { conversation(id: $id) { turns { items { blocks ${BLOCK} } } } }`,
    { id: fork.conversationId },
  );
  expect(conversation.turns.items[1].blocks).toEqual(streamed);
});

test('a block that is wrong goes back to the model, and a program cannot forge a download', async () => {
  const id = await writing({
    'a.block.json': { type: 'table', ...GRID, rows: [[1]] },
    'b.block.json': { type: 'chart', kind: 'bar', x: 'hive', y: ['litres'], ...GRID },
    'c.block.json': { type: 'file', artifactId: scene.stack.workspaceId, name: 'x', bytes: 1 },
    'd.block.json': '{',
  });
  expect(await blocksOf(id)).toEqual([]);
  expect(scene.lastResult()).toMatch(
    /one cell for each column.*must name columns.*c\.block.*d\.block/,
  );
});

test('a written file is a download that no browser opens in our origin', async () => {
  const [block] = await blocksOf(await writing({ '报告 "1".html': PAGE }));
  expect(block).toMatchObject({ name: '报告 "1".html', bytes: PAGE.length });
  const response = await fetch(`${scene.stack.url}/api/artifacts/${block.artifactId}`, {
    headers: { authorization: `Bearer ${scene.stack.token}` },
  });
  expect(await response.text()).toBe(PAGE);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(
      /^attachment;.*%E6%8A%A5%E5%91%8A%20%221%22\.html$/,
    ),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
});
