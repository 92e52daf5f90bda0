import fc from 'fast-check';
import { checkClaims } from './check.js';
import { citeJudgment, excerptFor } from './evidence.js';
import { knownUrls } from './urls.js';

const numbered = (texts) =>
  new Map(texts.map((text, at) => [at + 1, { id: `s${at}`, title: 'Hives', text }]));
const claimsIn = (answer, ...texts) =>
  checkClaims(answer, numbered(texts), knownUrls(texts.filter(Boolean)));
const check = (answer, ...texts) =>
  claimsIn(answer, ...texts).flatMap(({ citations }) => citations);
const reasonFor = (claim, source) => check(`${claim} [1].`, source)[0].reason;

test.each(['**1. Growth:** up 12% [1].', '**1.** Up 12% [1].', '1）增长12%[1]；2）也是[1]。'])(
  'the numbering in %j is no figure',
  (answer) => {
    const reasons = check(answer, 'Sales rose 12%.').map(({ reason }) => reason);
    expect(new Set(reasons)).toEqual(new Set(['NOT_JUDGED']));
  },
);

describe('a verbatim claim', () => {
  test.each([
    ['A new hive costs 120 euros', 'Hello. A new hive\ncosts 120 euros.'],
    ['> **a new  hive** costs $120', 'A new hive costs $120 today.'],
    ['Sales of honey rose 4%', 'Costs did not. Sales of honey rose 4%.'],
    ['Dogs are not allowed near hives', 'Dogs are not allowed near hives.'],
    ['每周最多可以远程办公三天', '员工每周最多可以远程办公三天。'],
  ])('%s is supported by %j', (claim, source) => {
    expect(check(`${claim} [1].`, source)).toMatchObject([
      { verdict: 'SUPPORTED', reason: 'VERBATIM' },
    ]);
  });

  test.each([
    ['Honey cures hay fever', 'It is not true that honey cures hay fever.'],
    [
      'Honey cures hay fever',
      'There is no evidence from any of the trials so far that\nhoney cures hay fever.',
    ],
    ['Honey cures hay fever', 'No trial shows that\nHoney cures hay fever.'],
    ['Honey cures hay fever', 'That honey cures hay fever is a myth.'],
    ['Honey cures hay fever', 'Honey cures hay fever. This is false.'],
    ['Honey cures hay fever', 'Honey cures hay fever?'],
    ['Honey cures hay fever', 'Common myths:\n- Bees sleep. They snore.\n- Honey cures hay fever'],
    ['Keepers get free honey', 'Keepers get free honey unless they are late.'],
    ['Toxic paint covers hives', 'Non-toxic paint covers hives.'],
    ['可以远程办公三天', '员工不可以远程办公三天。'],
    ['A new hive costs 12', 'A new hive costs 120.'],
    ['A new hive costs 12', 'A new hive costs 12 million.'],
    ['12 days to set hard', 'Wax takes 3.12 days to set hard.'],
    ['5 degrees kills young bees', '-5 degrees kills young bees.'],
    ['A new hive costs $120', 'A new hive costs €120.'],
    ['Wasps kill young bees', 'Young bees kill wasps.'],
    ['Wax takes', 'Wax takes days.'],
  ])('%s is not certified by %j', (claim, source) => {
    expect(check(`${claim} [1].`, source)[0].verdict).not.toBe('SUPPORTED');
  });
});

describe('figures, dates and quotations', () => {
  test.each([
    ['It is 12%', 'Up 12.4 percent.'],
    ['It is 12.3%', 'region,share\nNorth,0.1234'],
    ['It is 12%', '| Region | Growth (%) |\n| North | 12 |'],
    ['It is 12%', 'rate 0.12 overall'],
    ['It peaked in March 2024', 'year,month,total\n2024,3,518'],
    ['It peaked in November 2010', 'period,total\n2010-11,5'],
    ['It was in 2010-11', 'From 2010 to 2011.'],
    ['Step 2: (1) melt the top 3', 'Melt A, B and C.'],
    ['It is 50%', 'Half of them left.'],
    ['It is 10% or more', 'From 10 to 12%.'],
    ['It is $1.2 million', 'total\n1234567.891'],
    ['It is $1.2bn', 'Revenue, in millions: 1,234'],
    ['It is 3 million', 'Some 3 to 5 million.'],
    ['It is 18k', 'We have 18.000 Euro.'],
    ['It is 18,000', 'We have 18 000.'],
    ['It is 1,234.5', 'Es sind 1.234,5.'],
    ['It is 450', 'a,b,c\nNorth,120,450'],
    ['It is about 5,000', 'We counted 4,870.'],
    ['It is over 100', 'We counted 140.'],
    ['It is 5 km', 'A walk of 3.1 miles.'],
    ['It is 1.5 hours', 'It took 90 minutes.'],
    ['It is 95 °F', 'Keep it at 35°C.'],
    ['It is 2,500', 'Two thousand five hundred came.'],
    ['It is twenty-one', 'We saw 21.'],
    ['It has two keepers', 'Ann and Bo keep it.'],
    ['It is at 3 pm', 'Doors: 15:00.'],
    ['It is GPT-4 in Q3', 'Nothing.'],
    ['It was in the 1990s', 'Built in 1994.'],
    ['It ran until 1999', 'In 1998–99.'],
    ['预算为1.8万欧元', 'The budget is 18,000 euros.'],
    ['It is 18,000', '预算一万八。'],
    ['It is 350 million', '共三点五亿。'],
    ['It is 305', '共三百零五人。'],
    ['增长百分之十二', '增长１２％。'],
    ['这十分重要，千万注意', 'Nothing.'],
    ['It is on June 9', 'On the ninth of June.'],
    ['It is on 9 June 2024', 'At 2024-06-09T10:00:00Z.'],
    ['It is on Jun. 9th, 2024', 'Am 09.06.2024.'],
    ['It is in June 2024', '二〇二四年六月九日。'],
    ['定于2024年6月9日', 'Plan for 2024. We meet on June 9.'],
    ['It is in 2024', 'On 6/9/24.'],
    ['All 12 may come', 'We are 12.'],
    ['She said “we can’t stop … the bees right now”', "We can't stop feeding the bees, right now."],
    ['她说“我们不能停止喂养”', 'We cannot stop feeding.'],
    ['It is in "The Life of Bees"', 'Nothing.'],
  ])('%s may rest on %j', (claim, source) => {
    expect(reasonFor(claim, source)).toBe('NOT_JUDGED');
  });

  test.each([
    ['Sales rose 21%', 'Sales rose 12%.', 'FIGURE', '21%'],
    ['Sales rose 21%', 'On 21 March, 21 shops rose 12%.', 'FIGURE', '21%'],
    ['It is 12.5', 'It is about 12.3.', 'FIGURE', '12.5'],
    ['It is 20', 'We saw 23.', 'FIGURE', '20'],
    ['It is 18', 'We saw 18,000.', 'FIGURE', '18'],
    ['It is 13', 'At 13:05.', 'FIGURE', '13'],
    ['It is $3 billion', 'We made $3 million.', 'FIGURE', '3 billion'],
    ['It is 1.3 million', 'total\n1234567', 'FIGURE', '1.3 million'],
    ['It is over 100', 'We saw 90.', 'FIGURE', '100'],
    ['It is 8 km', 'A walk of 3.1 miles.', 'FIGURE', '8'],
    ['It was in 2020', 'Built in 2021.', 'FIGURE', '2020'],
    ['It has five keepers', 'Four keepers came.', 'FIGURE', 'five'],
    ['每周五天', '每周三天。', 'FIGURE', '五'],
    ['预算为两万欧元', '预算为12,000欧元。', 'FIGURE', '两万'],
    ['It is on June 10', 'On 9 June, 10 came.', 'DATE', 'June 10'],
    ['It is on 9 June 2023', 'Since 2023. On 9 June 2024.', 'DATE', '9 June 2023'],
    ['定于7月9日', '定于6月9日。', 'DATE', '7月9日'],
    ['She said "we will never stop"', 'We will stop.', 'QUOTATION', 'we will never stop'],
    ['她说“我们不能停止喂养”', '她说我们可以停止喂养。', 'QUOTATION', '我们不能停止喂养'],
  ])('%s is flagged against %j', (claim, source, kind, offending) => {
    const fault = { verdict: 'UNSUPPORTED', reason: `MISSING_${kind}`, offending };
    expect(check(`${claim} [1].`, source)).toMatchObject([fault]);
  });

  test('a number is found however it is grouped or rounded, and not once it is tripled', () => {
    const holds = (value, locale, digits) => {
      const source = `We sold ${value.toLocaleString(locale)} jars.`;
      const say = (times) => `It is ${((value * times) / 1e6).toFixed(digits)} million`;
      expect(reasonFor(say(1), source)).toBe('NOT_JUDGED');
      expect(reasonFor(say(3), source)).toBe('MISSING_FIGURE');
    };
    const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN');
    fc.assert(fc.property(fc.integer({ min: 1e6, max: 3e8 }), locale, fc.nat(2), holds), {
      seed: 1,
    });
  });

  test('a claim draws on all of its sources, and on no other', () => {
    const sources = ['We had 10.', 'We have 12.'];
    expect(claimsIn('From 10 to 12 [1, 2].', ...sources)[0].open.size).toBe(2);
    expect(check('From 10 to 12 [1].', ...sources)).toMatchObject([{ offending: '12' }]);
  });
});

test('an address is flagged unless a source gave it, cited or not', () => {
  const source = 'See https://www.a.test/x/?utm_source=y and b.test/Bee_(insect).';
  const fine =
    'http://a.test/x#top, [b](https://b.test/Bee_(insect)), https://a.test. `https://c.test`';
  expect(check(fine, source)).toEqual([]);
  expect(
    check('Read [it](https://a.test/y) now [1]. Or [https://c.test](https://c.test).', source),
  ).toMatchObject([
    { number: 1, reason: 'UNKNOWN_URL', offending: 'https://a.test/y' },
    { number: 0, reason: 'UNKNOWN_URL', offending: 'https://c.test' },
  ]);
});

test('a list of references claims nothing, unless its number dangles', () => {
  expect(check('Sources:\n- [1] Hives\n- [2] Wax', 'Text.')).toMatchObject([
    { number: 2, reason: 'DANGLING' },
  ]);
});

test('a source whose file was deleted neither supports nor refutes', () => {
  const [claim] = claimsIn('A hive costs 12 [1].', undefined);
  expect(claim).toMatchObject({ citations: [{ verdict: 'UNVERIFIED' }], open: new Map() });
});

describe('a judgment', () => {
  const sources = ['Hello. Jars cost little. Wax is dear.', 'count\n42'];
  const [claim] = claimsIn('Honey is cheap [1, 2, 3].', ...sources);
  const verdicts = (verdict, ...quotes) =>
    citeJudgment(claim, { verdict, quotes })
      .map((each) => each.verdict.slice(0, 3))
      .join();

  test('counts only with quotes that its sources hold', () => {
    expect(verdicts('supported', 'jars cost little')).toBe('SUP,UNV,UNS');
    expect(verdicts('supported', 'Jars cost little … is dear', '42')).toBe('SUP,SUP,UNS');
    expect(verdicts('contradicted', 'Wax is dear.')).toBe('UNS,UNS,UNS');
    expect(verdicts('absent')).toBe('UNS,UNS,UNS');
    for (const quotes of [[], ['cost'], ['…'], ['Honey is cheap'], ['Wax is dear', 'So is tea']]) {
      expect(verdicts('supported', ...quotes)).toBe('UNV,UNV,UNS');
      expect(verdicts('contradicted', ...quotes)).toBe('UNV,UNV,UNS');
    }
  });

  test('sees the parts of a long source that bear on the claim, and cannot deny what it missed', () => {
    const text = `${'Filler goes here. '.repeat(900)}Honey costs little. The end.`;
    const [near, far] = claimsIn('Honey is cheap [1]. 蜂蜜很便宜[1]。', text);
    const shown = excerptFor(near, near.open.get(1)).spans.map((span) => text.slice(...span));
    expect(shown).toContain('Honey costs little. ');
    expect(shown.join('').length).toBeLessThan(5000);
    expect(citeJudgment(far, { verdict: 'absent', quotes: [] })[0].verdict).toBe('UNVERIFIED');
  });
});
