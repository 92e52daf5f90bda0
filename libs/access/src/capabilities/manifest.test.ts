import fc from 'fast-check';
import { BUILT_IN_JOBS, BUILT_IN_PACKS } from './built-in.js';
import { resolveManifest, ruleOn } from './manifest.js';
import { rulebookOf } from './packs.js';
import { Policy } from './policy.js';
import { matches } from './rules.js';

const SEEDED = { seed: 20270103, numRuns: 300 };
const NAMES = ['tool:a', 'tool:ab', 'tool:b', 'skill:a', 'skill:b', 'mcp:a', 'mcp:a/b'];
const RULES = [...NAMES, 'tool:*', 'tool:a*', 'skill:*', 'mcp:*b'];
const PACKS = ['p', 'q', 'r', 's', 't'];
const JOBS = ['x', 'y', 'z'];

const pack = (name, rest = {}) => ({
  name,
  description: '',
  priority: 0,
  requires: [],
  conflicts: [],
  allow: [],
  deny: [],
  adminsOnly: false,
  approvers: [],
  ...rest,
});
const manifestOf = (held, packs, role = 'MEMBER') =>
  resolveManifest('x', role, rulebookOf([{ name: 'x', description: '', packs: held }], packs));
const allowed = (rule) => NAMES.filter((name) => rule([name]).allowed);
const allowedBy = (manifest) => allowed((names) => ruleOn(manifest, names));

const rarely = (some) => fc.oneof({ arbitrary: fc.constant([]), weight: 12 }, some);
const anyPacks = fc.tuple(
  ...PACKS.map((name, index) =>
    fc
      .record({
        priority: fc.integer({ min: 0, max: 2 }),
        needs: fc.subarray(PACKS.slice(index + 1)),
        cycles: rarely(fc.subarray(PACKS, { maxLength: 1 })),
        conflicts: rarely(fc.subarray(PACKS, { maxLength: 1 })),
        allow: fc.subarray(RULES),
        deny: fc.subarray(RULES, { maxLength: 1 }),
        adminsOnly: fc.boolean(),
      })
      .map(({ needs, cycles, ...rest }) =>
        pack(name, { ...rest, requires: [...needs, ...cycles] }),
      ),
  ),
);
const anyRole = fc.constantFrom('VIEWER', 'MEMBER', 'ADMIN');
const anyHeld = fc.subarray(PACKS);

test('the order of packs, rules and needs does not matter', () => {
  fc.assert(
    fc.property(anyPacks, anyHeld, anyRole, fc.gen(), (packs, held, role, gen) => {
      const shuffle = (items) => gen(fc.shuffledSubarray, items, { minLength: items.length });
      const shuffled = shuffle(packs).map((each) => ({
        ...each,
        requires: shuffle(each.requires),
        allow: shuffle(each.allow),
        deny: shuffle(each.deny),
      }));
      expect(manifestOf(shuffle(held), shuffled, role)).toEqual(manifestOf(held, packs, role));
    }),
    SEEDED,
  );
});

test('a deny never widens, and always holds in a pack that the job has', () => {
  let narrowed = 0;
  const denial = fc.tuple(fc.constantFrom(...PACKS), fc.constantFrom(...RULES));
  fc.assert(
    fc.property(anyPacks, anyHeld, anyRole, denial, (packs, held, role, [name, rule]) => {
      const stricter = packs.map((each) =>
        each.name === name ? { ...each, deny: [...each.deny, rule] } : each,
      );
      const before = manifestOf(held, packs, role);
      const kept = (item) => !before.packs.includes(name) || !matches(rule, item);
      expect(allowedBy(manifestOf(held, stricter, role))).toEqual(allowedBy(before).filter(kept));
      if (!allowedBy(before).every(kept)) narrowed++;
    }),
    SEEDED,
  );
  expect(narrowed).toBeGreaterThan(10);
});

test('a higher role never has less, and a viewer has nothing', () => {
  fc.assert(
    fc.property(anyPacks, anyHeld, (packs, held) => {
      const [viewer, member, admin] = ['VIEWER', 'MEMBER', 'ADMIN'].map((role) =>
        allowedBy(manifestOf(held, packs, role)),
      );
      expect(viewer).toEqual([]);
      expect(admin).toEqual(expect.arrayContaining(member));
    }),
    SEEDED,
  );
});

test('a child never exceeds its parent, nor a run its person', () => {
  let granted = 0;
  const grant = fc.record({
    job: fc.constantFrom(...JOBS),
    skills: fc.constantFrom(undefined, [], ['a'], ['*']),
  });
  const world = fc.record({
    packs: anyPacks,
    jobs: fc.tuple(...JOBS.map((name) => anyHeld.map((packs) => ({ name, packs })))),
    member: fc.record({
      id: fc.constant('me'),
      role: anyRole,
      jobs: fc.subarray(JOBS, { minLength: 2 }),
    }),
  });
  fc.assert(
    fc.property(
      world,
      fc.array(grant, { minLength: 1, maxLength: 2 }),
      grant,
      (given, chain, own) => {
        const { member } = given;
        const policy = new Policy({ ...given, members: [member], profiles: [] });
        const of = (grants) => allowed((names) => policy.authority('me', grants).rule(names));
        const child = of([...chain, own]);
        expect(child).toEqual(of(chain).filter((name) => of([own]).includes(name)));
        const persons = member.jobs.flatMap((job) => allowedBy(policy.manifest(job, member.role)));
        expect(persons).toEqual(expect.arrayContaining(child));
        if (child.length > 0) granted++;
      },
    ),
    SEEDED,
  );
  expect(granted).toBeGreaterThan(10);
});

test('a pattern matches as its regular expression would', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(word('ab**'), word('abA'), (pattern, name) => {
      const expression = new RegExp(`^${pattern.replaceAll('*', '.*')}$`, 'i');
      expect(matches(pattern, name)).toBe(expression.test(name));
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test.each([
  [[pack('p', { requires: ['q'] }), pack('q', { requires: ['p'] })], /cycle: p → q → p/],
  [[pack('p', { requires: ['q'] }), pack('q', { conflicts: ['p'] })], /"p" and "q" conflict/],
  [[pack('p', { requires: ['gone'] })], /"p" needs the pack "gone"/],
])('a fault is named, and grants nothing: %#', (packs, fault) => {
  const manifest = manifestOf(['p', 'all'], [...packs, pack('all', { allow: ['tool:*'] })]);
  expect(manifest.faults).toEqual([expect.stringMatching(fault)]);
  expect(allowedBy(manifest)).toEqual([]);
});

test('needs are pulled in, priority settles a shared name, and deny beats any priority', () => {
  const manifest = manifestOf(
    ['p', 'r'],
    [
      pack('p', { requires: ['q'], allow: ['tool:a'], deny: ['tool:b'] }),
      pack('q', { priority: 5, allow: ['tool:*'] }),
      pack('r', { adminsOnly: true, requires: ['s'] }),
      pack('s', { allow: ['skill:a'] }),
    ],
  );
  expect(allowedBy(manifest)).toEqual(['tool:a', 'tool:ab']);
  expect(ruleOn(manifest, ['tool:a']).by.pack).toBe('q');
  expect(ruleOn(manifest, ['tool:b']).reason).toBe('The pack "p" of the job "x" denies tool:b.');
});

test.each([
  ['general', 'tool:write_file', true],
  ['general', 'mcp:deploy', false],
  ['engineering', 'tool:git_commit', true],
  ['engineering', 'mcp:deploy', false],
  ['operations', 'mcp:deploy', true],
  ['operations', 'tool:edit_file', false],
  ['sales', 'mcp:crm', true],
  ['sales', 'mcp:logs', false],
  ['unknown', 'tool:read_file', false],
])('built in: %s, %s, %s', (job, name, expected) => {
  const manifest = resolveManifest(job, 'MEMBER', rulebookOf(BUILT_IN_JOBS, BUILT_IN_PACKS));
  expect(ruleOn(manifest, [name]).allowed).toBe(expected);
});
