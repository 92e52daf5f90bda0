import { startStack } from '@waggle/testing';

const files = {
  'orders.csv':
    'Date,Country,Customer,Unit price (EUR),amount\n2023-12-30,Peru,Ann,2,10.10\n2024-01-05,Chile,Bo,4,20.20\n2024-02-07,Peru,Cy,9,30.05\n',
};
const 文件 = { '销售.csv': '地区,产品,销售额\n华东,蜂蜜,100\n华北,蜂蜡,50\n华东,蜂蜡,30\n' };

let stack;
beforeAll(async () => {
  stack = await startStack();
}, 180_000);
afterAll(() => stack?.stop());

test.each([
  [
    'Describe this table',
    files,
    /3 rows and 5 columns \[1\].*\| amount \| DECIMAL\(18,2\) \| 10.1 to 30.05 \|/s,
  ],
  ['How many rows are there?', files, /number of rows is \*\*3\*\* \[1\]\.$/],
  ['What is the total amount?', files, /\*\*60.35\*\* \[1\]\.$/],
  ['What is the average unit price?', files, /\*\*5\*\* \[1\]\.$/],
  ['How many different countries?', files, /\*\*2\*\*/],
  ['Total amount by country', files, /\| Chile \| 20.2 \|\n\| Peru \| 40.15 \|$/],
  ['Top 2 customers by amount', files, /--- \|\n\| Cy \| 30.05 \|\n\| Bo \| 20.2 \|$/],
  ['What is the total amount for Peru in 2024?', files, /Country = Peru.*\*\*30.05\*\*/],
  ['What is the total amount over 15?', files, /^I can count rows/],
  ['这个表有多少行？', 文件, /行数是 \*\*3\*\* \[1\]。$/],
  ['华东的销售额总和是多少？', 文件, /\*\*130\*\* \[\d\]。$/],
  ['各产品的平均销售额', 文件, /\| 蜂蜜 \| 100 \|\n\| 蜂蜡 \| 40 \|$/],
  ['销售额最高的前两个地区', 文件, /\| 华东 \| 130 \|\n\| 华北 \| 50 \|$/],
  ['Sum of n', { 'n.csv': 'k;n\na;1,5\nb;2,5\nc;open\n' }, /\*\*4\*\*.*"open"/s],
  [
    'Chart the total revenue by region in sales.csv',
    {},
    /\| East \| [\d.]+ \|.*\| West \| [\d.]+ \|$/s,
  ],
  [
    'sales.csv 中各 Region 的 Revenue 总和是多少？',
    {},
    /\| East \| [\d.]+ \|.*\| West \| [\d.]+ \|$/s,
  ],
])('%s', async (question, attached, expected) => {
  expect((await stack.driver.ask(question, { files: attached })).answer).toMatch(expected);
});
