import { judging } from '@waggle/testing';
import { calling, gate, onMockedStack } from './mocked.js';
import { Workbench } from './workbench.js';

const world = onMockedStack();

const SALES = 'Sales of honey rose 12% last year. Jars cost little to make. Wax sold badly.';
const ANSWER = `Sales of honey rose 12% [1]. Packaging is cheap [1]. Next year looks good [1].

- **Sales** rose 21% [1]
- Bees are blue [7]

| Product | Change |
|---|---|
| Wax | 5% [1] |

More is at https://made-up.test/report.`;

test('verdicts show in the answer, on hover, focus and tap', async () => {
  const { ui, model, browser, stack } = world;
  const judged = gate();
  const agree = { verdict: 'supported', quotes: ['Jars cost little to make.'] };
  const judge = judging(({ claim }) => (claim.includes('cheap') ? agree : undefined));
  model.judgeWith((body) => judged.opened.then(() => judge(body)));
  model.script(calling('read_file', { path: 'sales.txt' }), { text: ANSWER });
  await ui.attach('sales.txt', SALES);
  await ui.send('How were sales?');
  await ui.see('More is at');
  judged.open();
  await ui.see('2 of 7 claims supported');
  await ui.see('4 not supported');

  const marked = async ({ turn }) =>
    (await turn.locator('.markdown mark').allTextContents()).join('');
  const flagged = 'Sales rose 21% Bees are blue Wax5% https://made-up.test/report';
  expect(await marked(ui)).toBe(flagged);

  const card = ui.page.getByRole('tooltip');
  await ui.button('Source 1: sales.txt · Supported').nth(1).hover();
  await card.filter({ hasText: /A model judged.*Jars cost little to make\./ }).waitFor();
  await ui.page.keyboard.press('Escape');
  await ui.button('Source 1: sales.txt · Not supported').first().focus();
  await card.filter({ hasText: /The figure 21% is not in the source.*rose 12%/ }).waitFor();

  const phone = await Workbench.open(browser, stack.url, {
    storageState: await ui.page.context().storageState(),
    viewport: { width: 390, height: 800 },
    hasTouch: true,
  });
  await phone.page.goto(ui.page.url());
  await phone.button('No source gave this address · Not supported').tap();
  await phone.page.getByRole('tooltip').filter({ hasText: 'made-up.test' }).waitFor();
  expect(await marked(phone)).toBe(flagged);
  await phone.button('Source 1: sales.txt · Not supported').first().tap();
  await phone.see('The figure 21% is not in the source.', phone.dialog);
  expect(await phone.dialog.locator('mark').textContent()).toContain('rose 12%');
  await phone.close();
});
