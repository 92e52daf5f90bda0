import { readFile } from 'node:fs/promises';
import { asked, cast, goalOf, json, reader, step } from '../research/cast.js';
import { FILES } from '../runs/scene.js';
import { gate, onMockedStack } from './mocked.js';

const world = onMockedStack();

async function research(choice, question = 'How does the project stand?') {
  const { ui } = world;
  await ui.click('Mode: Answer');
  await ui.page.getByRole('menuitemradio', { name: choice }).click();
  for (const [name, text] of Object.entries(FILES)) await ui.attach(name, text);
  await ui.send(question);
}

const plan = () => world.ui.page.getByRole('group', { name: 'Research plan' });
const node = (name) => plan().getByRole('button', { name });

async function textOfPdf(data) {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const pdf = await getDocument({ data: new Uint8Array(data) }).promise;
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    pages.push(items.map(({ str }) => str).join(''));
  }
  return pages;
}

test('the plan is a live graph with findings, gaps and repairs, and the same in replay', async () => {
  const { ui, model } = world;
  const held = gate();
  cast(model, {
    plan: () => json({ steps: [step('budget'), step('team', { needs: ['budget'] })] }),
    step: (body) =>
      goalOf(body).includes('team') ? held.opened.then(() => reader(body)) : reader(body),
    evaluate: [
      json({ missing: ['The harvest date'], steps: [step('dates')] }),
      json({ missing: ['The price of jars'], steps: [] }),
    ],
  });
  await research(/^Research Plans/);
  await node(/^team Running/).waitFor();
  await ui.see('Working through the plan…');
  await ui.button('Mode: Answer').waitFor();
  expect(await plan().locator('.react-flow__edge').count()).toBe(2);

  await node(/^budget Completed/).press('Enter');
  await ui.click('Source 1: budget.md', plan());
  await ui.see(FILES['budget.md'], ui.dialog);
  await ui.click('Close', ui.dialog);
  held.open();
  expect(await ui.answer()).toContain('ninth of June');
  await ui.see('3 of 3 steps completed · 1 round of repair');
  await ui.see('The price of jars');
  await ui.see('3 of 3 claims supported');

  await ui.follow('Trace');
  await ui.follow('Replay');
  await node(/^dates Completed/).waitFor();
  const position = ui.field('Position');
  while (!(await ui.page.getByText('The harvest date', { exact: true }).isVisible())) {
    await position.press('ArrowLeft');
  }
  await ui.miss('The price of jars');

  await ui.page.setViewportSize({ width: 390, height: 800 });
  await node(/^team Completed/).click();
  await ui.see(FILES['team.md'], plan());
  expect(await ui.page.locator('#main > .overflow-y-auto').evaluate((e) => e.scrollWidth)).toBe(
    390,
  );
});

test('a plan under review is edited, refused with its faults, and started', async () => {
  const { ui, model } = world;
  const seen = cast(model);
  await research(/review the plan first/);
  const fields = (id) => ui.page.getByRole('group', { name: `Step ${id}`, exact: true });
  await ui.click('Remove step team');
  await ui.click('Add a step');
  await ui.field('Question', fields('step_2')).fill('Read dates.md');
  await ui.click('Start research');
  await ui.see('The step "step_2" has neither tools nor steps to draw on.');
  await ui.field('read_file', fields('step_2')).check();
  await ui.field('budget', fields('step_2')).check();
  await ui.click('Start research');

  expect(await ui.answer()).toMatch(/18,000 euros[^]*ninth of June/);
  expect([...new Set(seen.step.map(goalOf))]).toEqual(['Read budget.md', 'Read dates.md']);
  expect(asked(seen.step.at(-1))).toContain('18,000 euros');
});

test('research that asks back stays chosen, and a default plan says why and can be cancelled', async () => {
  const { ui, model } = world;
  cast(model, {
    intent: [json({ intent: 'unclear', ask: 'Which project?' }), json({ intent: 'fact' })],
    plan: () => json({ steps: [] }),
  });
  await research(/review the plan first/, 'How is it?');
  expect(await ui.answer()).toBe('Which project?');
  await ui.button('Mode: Research, review the plan first').waitFor();
  await ui.send('The hives');
  await ui.see('The default plan was used. The plan has no steps.');
  await ui.click('Cancel research');
  await ui.see('Stopped before it was finished.');
});

test('an answer downloads, and prints whole with its sources and no chrome', async () => {
  const { ui, model } = world;
  const filler = Array.from({ length: 80 }, (_, n) => `Paragraph ${n}.`).join('\n\n');
  model.script(
    { text: 'An earlier answer.' },
    { toolCalls: [{ tool: 'read_file', arguments: { path: 'budget.md' } }] },
    { text: `${FILES['budget.md']} [1]\n\n${filler}\n\nIt costs 99 euros [1].` },
  );
  await ui.ask('Hello');
  await ui.attach('budget.md', FILES['budget.md']);
  await ui.ask('What does it cost?');
  const choose = async (name) => {
    await ui.click('Export', ui.turn);
    await ui.page.getByRole('menuitem', { name }).click();
  };

  const saving = ui.page.waitForEvent('download');
  await choose('Markdown');
  expect(await readFile(await (await saving).path(), 'utf8')).toContain('- [1] budget.md');

  await ui.page.evaluate(() => (globalThis.print = () => undefined));
  await choose('Print or save as PDF');
  const pages = await textOfPdf(await ui.page.pdf());
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.join()).toMatch(/^What does it cost\?.*Paragraph 79.*1 not supported.*\[1\] budget/);
  expect(pages.join()).not.toMatch(/earlier answer|Export|Trace|follow-up|New conversation/);
  expect((await textOfPdf(await ui.page.pdf())).join()).toContain('An earlier answer.');
});
