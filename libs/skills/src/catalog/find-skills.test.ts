import fc from 'fast-check';
import iconv from 'iconv-lite';
import { Bundle, fileOf } from '../bundles/bundle.js';
import { readFolder } from '../bundles/disk.js';
import { findSkills } from './find-skills.js';
import { BUILT_IN_SKILLS } from './folders.js';

const contract = (...lines) => ['---', ...lines, '---', 'Body.', ''].join('\n');
const skillsIn = (files) =>
  findSkills(new Bundle(Object.entries(files).map(([path, content]) => fileOf(path, content))));
const read = async (text, more = {}) => (await skillsIn({ 'one.md': text, ...more }))[0];

const TYPED = contract(
  'name: price-lookup  # as in the wiki',
  'version: 1.10',
  'description: Prices: of item #5, "boxed" or not',
  'trigger：用户询问商品的价格、折扣或者运费的时候使用',
  'answer_requirements: State the price; 注明币种；Be brief;',
);

test.each([
  ['UTF-8', TYPED],
  ['CRLF and a BOM', `\uFEFF${TYPED.replaceAll('\n', '\r\n')}`],
  ['blank lines and trailing spaces', `\n\n${TYPED.replaceAll('\n', '  \n\n')}`],
  ['UTF-16', iconv.encode(TYPED, 'utf-16')],
  ['GBK', iconv.encode(TYPED, 'gbk')],
])('a contract as people type it loads from %s', async (_, text) => {
  expect(await read(text)).toMatchObject({
    name: 'price-lookup',
    version: '1.10',
    description: 'Prices: of item #5, "boxed" or not',
    trigger: '用户询问商品的价格、折扣或者运费的时候使用',
    answerRequirements: ['State the price', '注明币种', 'Be brief'],
    mode: 'instructions',
    body: 'Body.',
  });
});

test.each([
  ['description: "Quoted: \\"so\\""', { description: 'Quoted: "so"' }],
  ['description: >-\n  Folded\n  lines', { description: 'Folded lines' }],
  ['description: Two\n  lines: here', { description: 'Two lines: here' }],
  ['description: [beta] Not a list', { description: '[beta] Not a list' }],
  ['description: "a" or "b"', { description: '"a" or "b"' }],
  ['description: D\nmetadata:\n  name: other\nallowed-tools: Bash(git:*)', { name: 'one' }],
  ['description: D\ntrigger: [a, b]', { trigger: 'a; b' }],
  [
    'description: D\nanswer_requirements:\n- Say: this\n- "That"',
    { answerRequirements: ['Say: this', 'That'] },
  ],
  ['description: D\ndata_paths:\n  - a.csv\n  - .\\b.csv', { dataPaths: ['a.csv', '.\\b.csv'] }],
  ['description: D\ndata_paths: a.csv, b.csv', { dataPaths: ['a.csv', 'b.csv'] }],
  ['description: D\ndata_paths: []\ninput_schema: none', { dataPaths: [], input: undefined }],
  ['description: D\nexecution_mode: Generated_Python_Code', { mode: 'generated' }],
])('%j is read', async (head, expected) => {
  expect(await read(contract(head), { 'a.csv': '', 'b.csv': '' })).toMatchObject(expected);
});

test('any sentence is a description as it was typed', async () => {
  const piece = fc.constantFrom(':', ': ', ' #', '"', "'", '[', '{', '*', '&', '中', 'a', ' - ');
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const sentence = `It ${pieces.join('')}.`.replace(/ +/g, ' ');
    expect((await read(contract(`description: ${sentence}`))).description).toBe(sentence);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['No fields', /between two lines of ---/],
  [contract('name: one'), /description is missing/],
  [contract('description: D', 'description: E'), /given twice/],
  [contract('name: two words', 'description: D'), /cannot be a skill's name/],
  [contract('description: D', 'execution_mode: magic'), /"magic" is no execution_mode/],
  [contract('description: D', 'executor: a.py'), /needs an execution_mode/],
  [contract('description: D', 'execution_mode: deterministic', 'executor: a.py'), /no a\.py/],
  [contract('description: D', 'execution_mode: deterministic', 'executor: a.sh'), /must end in/],
  [contract('description: D', 'data_paths: ../x'), /outside the skill's folder/],
  [contract('description: D', 'data_paths: /srv/x'), /outside the skill's folder/],
  [contract('description: D', 'input_schema: cut.json'), /cut\.json: It is not valid JSON/],
  [contract('description: D', 'input_schema: type.json'), /no valid JSON Schema/],
  [contract('description: D', 'output_schema: ref.json'), /resolve reference/],
])('%j is broken, and says why', async (text, error) => {
  const schemas = { 'cut.json': '{', 'type.json': '{"type":"text"}', 'ref.json': '{"$ref":"x"}' };
  expect(await read(text, schemas)).toMatchObject({ error: expect.stringMatching(error) });
});

test('contracts are told from documents, and a name is held once', async () => {
  const found = await skillsIn({
    'README.md': 'About these',
    'flat.md': contract('description: D', 'data_paths: facts.md'),
    'facts.md': 'Facts',
    'own/own.md': contract('description: D'),
    'own/notes.md': 'Notes',
    'pack/std/SKILL.md': contract('description: D'),
    'pack/std/references/x.md': contract('name: x', 'description: D'),
    'pack/twin.md': contract('name: FLAT', 'description: D'),
  });
  expect(found.map(({ name, error }) => [name, error])).toEqual([
    ['flat', undefined],
    ['own', undefined],
    ['std', undefined],
    ['FLAT', 'flat.md has this name already.'],
  ]);
});

test('a pattern that would never end is interrupted', async () => {
  const { input } = await read(contract('description: D', 'input_schema: s.json'), {
    's.json': JSON.stringify({ properties: { a: { pattern: '^(a+)+$' } } }),
  });
  expect(await input.faultIn({ a: `${'a'.repeat(60)}!` }, 50)).toMatch(/timed out/);
});

test('the built-in skills are sound, and there is one of each mode', async () => {
  const { bundle } = await readFolder(BUILT_IN_SKILLS, { WAGGLE_BUNDLE_MAX_FILES: 100 });
  const modes = (await findSkills(bundle)).map(({ mode, error }) => error ?? mode);
  expect([...new Set(modes)].sort()).toEqual([
    'builtin_tool',
    'deterministic',
    'generated',
    'instructions',
  ]);
});
