import { strFromU8, unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { calls, FILES, read, useScene } from '../runs/scene.js';

const scene = useScene({ env: { WAGGLE_EXPORT_TIMEOUT_MS: '3000' } });

const ANSWER = `## Money

${FILES['budget.md']} [1] It costs **99 euros** [1]. Bees are blue [7].

3. 第一项 with \`code\`
   - nested *point*
4. Second

| Item | 价格 |
|---|--:|
| Jar | 2 |

See [the guide](https://made-up.test/guide) and ![chart](https://made-up.test/c.png?secret).
[Run](javascript:alert(1)) [File](file:///etc/passwd) <img src="https://made-up.test/i.png">
{ INCLUDEPICTURE "x" } \u0007\u0013

[1]: javascript:alert(2)`;

async function answered(question, ...replies) {
  scene.model.script(...replies);
  return (await scene.driver.ask(question)).id;
}

function exported(id, format) {
  const { url, token } = scene.stack;
  const headers = { authorization: `Bearer ${token}` };
  return fetch(`${url}/api/runs/${id}/report?format=${format}`, { headers });
}

let id;
beforeAll(async () => {
  id = await answered('What does it cost?', calls(read('budget.md')), calls(read('team.md')), {
    text: ANSWER,
  });
}, 60_000);

test('Markdown keeps marks and counts, lists what is cited, and loads or runs nothing', async () => {
  const text = await (await exported(id, 'md')).text();
  expect(text).toMatch(/^# What does it cost\?\n\n## Money\n\nThe budget .* \[\d\] It costs/);
  expect(text).toContain('Bees are blue [7] (⚠ not supported).');
  expect(text).toContain('[the guide](https://made-up.test/guide) (⚠ not supported)');
  expect(text).toMatch(/## Sources\n\n- \[1\] \w+\.md\n- \[7\] There is no such source\.\n/);
  expect(text).toMatch(/supported by their sources: \d of \d\. Not supported: [2-9]/);
  expect(text).not.toMatch(/!\[|\]\((?:javascript|file)|(?<!\\)<img|^\[1\]:/m);
});

test('DOCX has real headings, lists, tables and links, and no field or picture', async () => {
  const buffer = Buffer.from(await (await exported(id, 'docx')).arrayBuffer());
  const { value: html } = await mammoth.convertToHtml({ buffer });
  expect(html).toMatch(/^<h1>What does it cost\?<\/h1><h2>Money<\/h2>/);
  expect(html).toMatch(/<ol><li>第一项 with code<ul><li>nested <em>point<\/em>/);
  expect(html).toMatch(/<table>.*价格.*Jar.*<\/table>/);
  expect(html).toContain('<a href="https://made-up.test/guide">the guide</a>');
  expect(html).toContain('[7] <strong>(⚠ not supported)</strong>');

  const parts = unzipSync(buffer);
  expect(strFromU8(parts['word/document.xml'])).not.toMatch(/w:fld|w:instr|w:drawing|\p{Cc}/u);
  expect(strFromU8(parts['word/_rels/document.xml.rels'])).not.toMatch(/javascript|file:|\/image/);
});

test('a Chinese answer gets Chinese words', async () => {
  const chinese = await answered('预算是多少？', { text: '预算是九元 [3]。' });
  expect(await (await exported(chinese, 'md')).text()).toMatch(/\[3\] （⚠ 无依据）。\n\n## 来源/);
});

test('an unknown format, and nesting without end, are refused', async () => {
  const deep = await answered('Nest.', { text: `${'>'.repeat(9000)} deep` });
  for (const [response, message] of [
    [await exported(id, 'pdf'), 'md or docx'],
    [await exported(deep, 'docx'), 'too deeply nested'],
  ]) {
    expect([response.status, await response.text()]).toEqual([
      400,
      expect.stringContaining(message),
    ]);
  }
}, 60_000);
