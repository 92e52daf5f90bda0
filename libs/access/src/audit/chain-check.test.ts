import fc from 'fast-check';
import { ChainCheck, parseHead } from './chain-check.js';
import { hashOf, INSTANCE_CHAIN as chain } from './entry.js';

function chainOf(subjects) {
  let hash = '';
  return subjects.map((subject, index) => {
    const people = { actorId: null, actor: null, conversationId: null };
    const entry = {
      chain,
      seq: index + 1,
      at: new Date(0),
      action: 'a.b',
      subject,
      details: '{}',
      ...people,
    };
    hash = hashOf(entry, hash);
    return { ...entry, hash };
  });
}

function verdict(entries, end, kept) {
  const check = new ChainCheck(end, kept);
  for (const entry of entries) check.add(entry);
  return check.verdict();
}

const OTHER = {
  chain: 'x',
  at: new Date(1),
  actorId: 'x',
  actor: '',
  action: 'a.c',
  subject: 'other',
  conversationId: 'x',
  details: '{ }',
  hash: '0',
};

const TAMPERINGS = [
  (entries, at) => entries.toSpliced(at, 1),
  (entries, at) => entries.slice(0, at),
  (entries, at) => entries.with(at, entries[at + 1]).with(at + 1, entries[at]),
  (entries, at) => entries.toSpliced(at, 0, entries.at(-1)),
  (entries, at) => entries.toSpliced(at, 0, undefined),
  ...Object.entries(OTHER).map(
    ([field, value]) =>
      (entries, at) =>
        entries.with(at, { ...entries[at], [field]: value }),
  ),
];

const subjects = fc.array(fc.string({ maxLength: 3 }), { minLength: 2, maxLength: 12 });

test('any tampering is found, at the first entry that it touched', () => {
  const property = fc.property(
    subjects,
    fc.constantFrom(...TAMPERINGS),
    fc.nat(),
    (texts, tamper, n) => {
      const entries = chainOf(texts);
      const [at, end] = [n % (entries.length - 1), entries.at(-1)];
      expect(parseHead(verdict(entries, end).head)).toEqual({
        chain,
        seq: end.seq,
        hash: end.hash,
      });
      expect(verdict(tamper(entries, at), end)).toEqual({
        chain,
        entries: at,
        fault: { seq: at + 1, message: expect.any(String) },
      });
    },
  );
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a chain made anew passes alone, and fails against any head kept after the change', () => {
  const property = fc.property(subjects, fc.nat(), fc.nat(), (texts, n, m) => {
    const [at, keptAt] = [n % texts.length, m % texts.length];
    const [real, forged] = [chainOf(texts), chainOf(texts.with(at, 'forged'))];
    expect(verdict(forged, real.at(-1)).fault.seq).toBe(texts.length);
    expect(verdict(forged, forged.at(-1)).fault).toBeUndefined();
    expect('fault' in verdict(forged, forged.at(-1), [real[keptAt]])).toBe(keptAt >= at);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test('kept heads narrow a rewrite down, and expose an end that was moved back', () => {
  const [real, forged] = [chainOf([...'abcde']), chainOf([...'abXde'])];
  expect(verdict(forged, forged[4], [real[3], real[1]]).fault.message).toContain('from 3 to 4');
  expect(verdict(real.slice(0, 3), real[2], [real[4]]).fault.seq).toBe(4);
  expect(verdict(real, real[3]).fault.message).toBe('Entry 5 was inserted after the recorded end.');
});
