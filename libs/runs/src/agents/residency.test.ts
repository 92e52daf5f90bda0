import fc from 'fast-check';
import { evictionsFor } from './residency.js';

const agents = fc
  .array(
    fc.record({
      resident: fc.boolean(),
      working: fc.boolean(),
      pendingMail: fc.nat(1),
      activeAt: fc.nat(20),
    }),
  )
  .map((all) => all.map((agent, at) => ({ ...agent, path: `/root/a${at}` })));

test('room is made by the fewest and oldest idle agents, and refused only without them', () => {
  const holds = fc.property(agents, fc.integer({ min: 2, max: 8 }), (all, slots) => {
    const residents = all.filter(({ resident }) => resident);
    const idle = residents.filter(({ working, pendingMail }) => !working && !pendingMail);
    const evicted = evictionsFor(all, slots);
    const fixed = residents.length - idle.length + 2;
    expect(evicted !== undefined).toBe(fixed <= slots);
    if (!evicted) return;

    const gone = idle.filter(({ path }) => evicted.includes(path));
    expect(gone).toHaveLength(evicted.length);
    expect(residents.length + 2 - gone.length).toBe(Math.min(slots, residents.length + 2));
    const latest = Math.max(...gone.map(({ activeAt }) => activeAt));
    expect(idle.filter((agent) => !gone.includes(agent) && agent.activeAt < latest)).toEqual([]);
  });
  fc.assert(holds, { seed: 1 });
});
