import fc from 'fast-check';
import iconv from 'iconv-lite';
import { readContent } from '../index.js';
import { pageAsFile } from '../page-file.js';

const sectionsOf = async (name, bytes) =>
  (await readContent(name, Buffer.from(bytes), () => undefined)).sections;
const joined = (sections) =>
  sections
    .map(({ text }) => text)
    .join('')
    .trim();
const upload = async (html) => joined(await sectionsOf('page.html', html));

async function page(bytes, contentType = 'text/html') {
  const file = pageAsFile({ url: 'https://a.test/news/', contentType, bytes: Buffer.from(bytes) });
  return sectionsOf(file.name, Buffer.concat(await (await file.open()).toArray()));
}

test.each([
  ['<P>One <B>bo</B>ld\n  word.<P>Two<BR>lines &amp; more', 'One bold word.\n\nTwo\nlines & more'],
  [
    '<ol START=3><li>Hive<ul><li>Queen<li>Drone</ul><li><p>Comb</ol>',
    '3. Hive\n   - Queen\n   - Drone\n4. Comb',
  ],
  ['<pre>\nif a:\n    b()\n\n\n# no heading\n</pre>', '```\nif a:\n    b()\n\n\n# no heading\n```'],
  [
    '<p>5 m<sup>2</sup> for <del>9</del> 7 <img alt="a hive">',
    '5 m^2 for ~~9~~ 7 (Picture: a hive)',
  ],
  [
    '<script>a()</script><style>b{}</style><!-- c --><nav>Menu</nav><p hidden>Tab two',
    'Menu\n\nTab two',
  ],
  [
    '<html><head><title>Bees</title><p>No body tag</html><p>After',
    '# Bees\n\nNo body tag\n\nAfter',
  ],
  [
    '<table><caption>Yield</caption><tr><th>Site<th colspan=2>Kg<tr><td rowspan=2>North<td><td>4<tr><td>a|b<td><p>5<p>6</table>',
    'Yield\n\n| Site | Kg | |\n| --- | --- | --- |\n| North | | 4 |\n| North | a\\|b | 5 6 |',
  ],
  ['<a href=a>Docs</a><a href=b>Blog</a>', 'Docs Blog'],
  ['<table><tr><td>Menu<td><table><tr><td>a<td>1</table></table>', 'Menu\n\n| a | 1 |'],
  [
    '<p>See <a href="https://b.test/x">the rules</a>, <a href="near.html">this</a>.',
    'See the rules, this.\n\n## Links in this document\n\n- the rules: https://b.test/x',
  ],
])('reads %s', async (html, text) => expect(await upload(html)).toBe(text));

test('sections follow headings, and one with nothing under it joins the next', async () => {
  const html = '<title>Bees</title><h1>Bees</h1><h2>Care</h2><p># Feed them.<h2>Honey</h2>Sweet.';
  expect(await sectionsOf('page.htm', html)).toEqual([
    { heading: 'Care', text: '# Bees\n\n## Care\n\n# Feed them.\n\n' },
    { heading: 'Honey', text: '## Honey\n\nSweet.\n' },
  ]);
});

test('tags that are never closed may nest deeply', async () => {
  expect((await upload('<font>bee '.repeat(12_000))).match(/bee/g)).toHaveLength(12_000);
});

test('no word is lost, however the tags are jumbled', async () => {
  const names =
    'p div h2 ul ol li table tr td th pre b a sup caption dl dd select option body'.split(' ');
  const tag = fc.constantFrom(...names.flatMap((name) => [`<${name}>`, `</${name}>`]));
  const property = fc.asyncProperty(
    fc.array(tag, { minLength: 1, size: 'medium' }),
    async (tags) => {
      const text = await upload(tags.map((each, at) => `${each}w${at}x`).join(''));
      expect(tags.filter((_, at) => !text.includes(`w${at}x`))).toEqual([]);
      expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

describe('charsets', () => {
  const saved = (label, text, as = label) =>
    iconv.encode(`<meta charset="${label}"><p>${text}`, as);

  test.each([
    ['iso-8859-7', 'Μέλι', undefined],
    ['koi8-r', 'Мёд', undefined],
    ['gb2312', '蜂蜜', undefined],
    ['windows-1252', 'Café for 5 €', 'utf-8'],
    ['utf-8', 'Café for 5 €', 'utf-16'],
  ])('a file that declares %s', async (label, text, as) => {
    expect(await upload(saved(label, text, as))).toBe(text);
  });

  test("a site's header comes before the page's own word", async () => {
    const sections = await page(
      saved('utf-8', 'Μέλι', 'iso-8859-7'),
      'text/html; charset=ISO-8859-7',
    );
    expect(joined(sections)).toBe('Μέλι');
  });
});

describe('a web page', () => {
  const around = (main) =>
    `<!doctype html><html><head><title>Hive news</title></head><body><nav><a href="/">Home</a></nav>${main}<footer>Imprint</footer></body></html>`;

  test('gives its article under its title, and its links in full', async () => {
    const prose = '<p>The colony came through the winter well, and the queen is laying again.</p>';
    const sections = await page(
      around(
        `<meta property="article:published_time" content="2026-04-02"><div class="sidebar">Subscribe now</div><article>${prose.repeat(12)}<p>Read <a href="more">the report</a> too.</p></article>`,
      ),
    );
    expect(sections[0].heading).toBe('Hive news');
    expect(sections[0].text).toMatch(/^Published: 2026-04-02\n\nThe colony/);
    expect(joined(sections)).toContain('- the report: https://a.test/news/more');
    expect(joined(sections)).not.toMatch(/Home|Imprint|Subscribe/);
  });

  test('that is a list of links keeps them', async () => {
    const items = Array.from(
      { length: 80 },
      (_, at) => `<li><a href="/${at}">Report number ${at}</a>`,
    );
    const intro = `<p>${'These are the reports, newest first. '.repeat(15)}</p>`;
    const text = joined(
      await page(around(`<div>${intro}</div><div><ul>${items.join('')}</ul></div>`)),
    );
    expect(text).toContain('- Report number 79: https://a.test/79');
  });

  test('that only scripts would fill says so', async () => {
    await expect(page('<html><title>App</title><body><div id=app></div>')).rejects.toThrow(
      'scripts',
    );
  });

  test('that is plain text stays as it is', async () => {
    expect(joined(await page('<html> a  b', 'text/plain'))).toBe('<html> a  b');
  });
});
