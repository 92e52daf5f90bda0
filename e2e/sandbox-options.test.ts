import { putFiles } from '@waggle/testing';
import { whyNoBubblewrap } from './bubblewrap.js';
import { call, failed, newFolder, useSite } from './folders/site.js';
import { scriptSkill, trySkill, uploadSkills } from './skills/skill-files.js';

const refusal = await whyNoBubblewrap();
const folder = putFiles(newFolder(), {
  'notes.md': 'Foo\nfoo\nfood 中文\n',
  'src/a.ts': 'foo\n',
});
const site = useSite({ processes: [['gateway', 'router']], env: { WAGGLE_WORKSPACE_DIR: folder } });
let runner;

async function useRunner(backend) {
  await runner?.stop();
  runner = await site.stack.spawn(['tool-runner'], { WAGGLE_SANDBOX: backend });
}

const run = (commands) =>
  site.run([Object.keys(commands).map((command) => call('run_command', { command }))]);

async function expectPrinted(expected) {
  const { told } = await run(expected);
  const printed = Object.keys(expected).map((command, at) => [
    command,
    told[at].replace('Exit code 0.\n', ''),
  ]);
  expect(Object.fromEntries(printed)).toEqual(expected);
}

const SIMULATED = {
  'grep -rl foo | wc -l': '2',
  'grep -rnIs --color=never --include "*.ts" foo src': 'src/a.ts:1:foo',
  'grep -Hc foo src/a.ts': 'src/a.ts:1',
  'grep -H foo src/a.ts': 'src/a.ts:foo',
  'grep -ne Foo -e 中 notes.md': '1:Foo\n3:food 中文',
  'grep -A1 Foo notes.md': 'Foo\nfoo',
  'grep --context=1 中文 notes.md': 'foo\nfood 中文',
  'grep "\\<foo\\>" notes.md': 'foo',
  'cat notes.md | grep -v foo': 'Foo',
  'echo a-x | grep -o -- -x': '-x',
  'rg -c foo notes.md': '2',
  'rg -io foo notes.md | sort -f | uniq -ic | wc -l': '1',
  'rg -in --no-heading --color never "^foo$" notes.md': '1:Foo\n2:foo',
  'ls -p --color=never': 'notes.md\nsrc/',
  'find src -type f | xargs -r -I{} basename {}': 'a.ts',
  'find src -type f -print0 | xargs -0n1 grep -c foo': '1',
  'od -An -tx1 src/a.ts | tr -d " "': '666f6f0a',
};

/** Each would print something else in just-bash, with no sign that it is wrong. */
const NOT_SIMULATED = {
  'echo */': 'src/',
  'find . -type f -mmin -600 2>/dev/null | wc -l': '2',
  "awk '{ print length }' src/a.ts": '3',
  'stat -c %Y src/a.ts | wc -c': '11',
  'grep -w 中文 notes.md': 'food 中文',
  'head -n -2 notes.md 2>/dev/null; true': 'Foo',
};

describe('just-bash', () => {
  beforeAll(() => useRunner('just-bash'));

  test('ordinary flags give what the real programs give', () => expectPrinted(SIMULATED));

  test('what it cannot do is named, also where the script hides the complaint', async () => {
    const { results } = await run(NOT_SIMULATED);
    expect(results).toEqual(['glob', '-mmin', 'length($0)', '%Y', '-w', 'head'].map(failed));
  });

  test.each([
    `let text = ''; process.stdin.on('data', (chunk) => (text += chunk)).on('end', () => console.log(text));`,
    `import 'fs'; const all = []; for await (const chunk of process.stdin) all.push(chunk); console.log(String(Buffer.concat(all)));`,
  ])("a skill's script reads process.stdin (%#)", async (script) => {
    await uploadSkills(
      site.stack,
      scriptSkill('echo', '', {}, { 'a.js': script }),
      '?replace=true',
    );
    expect((await trySkill(site.stack, 'echo', { a: '中' })).output).toBe('{"a":"中"}');
  });
});

if (!refusal) {
  test('by default, real programs do what just-bash cannot', async () => {
    await useRunner('auto');
    await expectPrinted(NOT_SIMULATED);
  });
}
