import { onMockedStack } from './mocked.js';

const world = onMockedStack();

const CSV =
  'Orders of the spring;;\n\nday;customer;amount\n01/02/2024;Ann;1.234,50 €\n03/04/2024;Bo;N/A\n05/04/2024;Cy;7,25 €\nTotal;;1.241,75 €\n';

test('an ambiguous date is pointed out, settled and queried', async () => {
  const { ui } = world;
  const { page } = ui;
  await ui.attach('orders.csv', CSV);
  await page.goto(await page.getByRole('link', { name: /^Ambiguous: day/ }).getAttribute('href'));

  await ui.see('Which date is 01/02/2024?');
  await ui.see('Rows of totals, set aside: 1');
  await ui.click('Day first: 2024-02-01');
  await ui.see('2024-04-03', page.getByRole('table', { name: 'First rows' }));

  await ui.click('Query with SQL');
  await page.getByLabel('SQL').fill('SELECT price FROM orders');
  await ui.click('Run');
  await ui.see('"amount" DECIMAL', page.getByRole('alert'));
  await page.getByLabel('SQL').fill('SELECT sum(amount) FROM orders WHERE month(day) = 4');
  await ui.click('Run');
  const cells = page.getByRole('table', { name: 'Result' }).getByRole('cell');
  expect(await cells.first().innerText()).toBe('7.25');
});
