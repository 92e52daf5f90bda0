import fc from 'fast-check';
import { grouped } from './grouped.js';

const call = fc.record({
  key: fc.constantFrom('a', 'b', 'c', 'd'),
  poisoned: fc.nat(9).map((draw) => draw === 0),
});

test('each caller gets the outcome of its own input, however arrivals and commits interleave', async () => {
  const property = fc.asyncProperty(fc.scheduler(), fc.array(call), async (scheduler, calls) => {
    const arrived = [];
    const groups = [];
    let inFlight = 0;
    const submit = grouped(
      ({ key }) => key,
      async (group) => {
        groups.push({ group, alongside: inFlight++ });
        await scheduler.schedule(Promise.resolve());
        inFlight -= 1;
        if (group.some(({ poisoned }) => poisoned)) throw new Error('poison');
        return group.map(({ id }) => id);
      },
    );
    const answers = calls.map(async (each, id) => {
      await scheduler.schedule(Promise.resolve());
      arrived.push({ ...each, id });
      return submit(arrived.at(-1)).catch(({ message }) => message);
    });
    const outcomes = await scheduler.waitFor(Promise.all(answers));

    for (const { group, alongside } of groups) {
      expect(alongside).toBe(0);
      expect(new Set(group.map(({ key }) => key)).size).toBe(group.length);
      const failed = group.some(({ poisoned }) => poisoned);
      for (const { id } of group) expect(outcomes[id]).toBe(failed ? 'poison' : id);
    }
    const byKey = (inputs) => inputs.toSorted((a, b) => a.key.localeCompare(b.key));
    expect(byKey(groups.flatMap(({ group }) => group))).toEqual(byKey(arrived));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a lone caller goes at once, and those who come meanwhile share bounded groups', async () => {
  const sizes = [];
  const submit = grouped(String, async (group) => {
    sizes.push(group.length);
    return group;
  });
  await Promise.all(Array.from({ length: 100 }, (_, input) => submit(input)));
  expect(sizes).toEqual([1, 64, 35]);
});
