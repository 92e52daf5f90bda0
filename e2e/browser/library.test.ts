import { calling, onMockedStack } from './mocked.js';

const world = onMockedStack();

const chapter = (number) =>
  `# Chapter ${number}\n\n${'Bees gather nectar all day long. '.repeat(30)}\n\n`;
const chapters = (from) => Array.from({ length: 30 }, (_, at) => chapter(from + at)).join('');
const HANDBOOK = `${chapters(1)}# Winter\n\nFeed fondant in January.\n\n${chapters(31)}`;

async function pick({ ui }, button, files) {
  const choosing = ui.page.waitForEvent('filechooser');
  await ui.click(button);
  await (
    await choosing
  ).setFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    })),
  );
}

const link = (name) => world.ui.page.getByRole('main').getByRole('link', { name }).first();

test('a document is added, cited, opened at its passage, found, replaced and deleted', async () => {
  const { ui, model } = world;
  const { page } = ui;
  await ui.follow('Library');
  await ui.see('The library is empty');
  await pick(world, 'Add files', { 'handbook.md': HANDBOOK, '健康.md': '保持健康生活' });
  await link(/健康.md/).waitFor();
  await ui.miss(/Reading \d+%/);
  await page.getByRole('searchbox').fill('健');
  await ui.see('保持健康生活');

  await page.goto('/');
  model.script(calling('search_knowledge', { query: 'fondant' }), {
    text: 'Give them fondant [1].',
  });
  await ui.attach('mine.txt', 'My own notes.');
  await ui.ask('What do bees eat in winter?');
  const conversation = page.url();
  await ui.click('Files of this conversation');
  await ui.see('mine.txt', ui.dialog);
  await ui.click('Close');
  await page.getByRole('button', { name: /^Source 1/ }).click();
  await ui.follow('Open in the document');
  const mark = page.locator('article mark');
  await ui.see('Part 2 of 4');
  expect(await mark.innerText()).toBe('# Winter\n\nFeed fondant in January.');
  const { y } = await mark.boundingBox();
  expect(y > 0 && y < page.viewportSize().height).toBe(true);
  await ui.click('Previous');
  await ui.see('Part 1 of 4');
  expect(await mark.count()).toBe(0);

  await ui.follow('Search');
  await page.getByRole('searchbox').fill('fondant');
  await ui.see('What do bees eat in winter?', page.getByRole('region', { name: 'Conversations' }));
  await link(/handbook.md/).waitFor();
  await link(/handbook.md/).click();
  await pick(world, 'Upload a new version', { 'second.md': 'Feed syrup in March.' });
  await ui.see('Feed syrup in March.');
  await ui.click('Versions (2)');
  await ui.see('In use');

  await ui.click('Delete');
  await ui.click('Delete', ui.dialog);
  await link(/健康.md/).waitFor();
  await ui.miss('handbook.md');
  await ui.follow('What do bees eat in winter?');
  await page.waitForURL(conversation);
  await page.getByRole('button', { name: /^Source 1/ }).click();
  await ui.see('Its file has been deleted.');
  await ui.miss('Open in the document');
}, 300_000);
