import fc from 'fast-check';
import { dagFaults, schedule } from './dag.js';

const node = (name, ...needs) => ({ name, needs });

test.each([
  [[node('a'), node('b', 'a', 'a')], []],
  [[node('a'), node('a')], [/"a" is used twice/]],
  [[node('a', 'z')], [/"a" needs "z", which is not a task/]],
  [[node('a', 'a')], [/cycle: "a"\./]],
  [[node('a'), node('b', 'a', 'c'), node('c', 'b')], [/cycle: "b", "c"\./]],
  [['a', 'b', 'c', 'd'].map((name) => node(name)), [/4 tasks; the most is 3/]],
])('the faults of %j', (nodes, faults) => {
  expect(dagFaults(nodes, 3)).toEqual(faults.map((fault) => expect.stringMatching(fault)));
});

/** Each task needs only earlier ones, and they are listed in any order. */
const graph = fc
  .array(fc.record({ needs: fc.array(fc.nat(), { maxLength: 3 }), fails: fc.boolean() }), {
    minLength: 1,
  })
  .map((nodes) =>
    nodes.map(({ needs, fails }, at) => ({
      name: `t${at}`,
      needs: at > 0 ? needs.map((need) => `t${need % at}`) : [],
      fails,
    })),
  )
  .chain((nodes) => fc.shuffledSubarray(nodes, { minLength: nodes.length }));

test('every graph runs to its end, in order and within its parallel limit', () => {
  const check = (nodes, parallel, pick) => {
    expect(dagFaults(nodes, 100)).toEqual([]);
    const tasks = nodes.map((each) => ({ ...each, status: 'PENDING' }));
    const isMet = ({ needs }) =>
      needs.every((need) => tasks.find(({ name }) => name === need).status === 'COMPLETED');

    for (;;) {
      const { start, skip, done } = schedule(tasks, parallel);
      expect(start.every(isMet)).toBe(true);
      for (const task of skip) task.status = 'SKIPPED';
      for (const task of start) task.status = 'RUNNING';
      const running = tasks.filter(({ status }) => status === 'RUNNING');
      expect(running.length).toBeLessThanOrEqual(parallel);
      expect(done).toBe(running.length === 0);
      if (done) break;
      const ending = running[pick % running.length];
      ending.status = ending.fails ? 'FAILED' : 'COMPLETED';
    }
    for (const task of tasks) {
      const ownEnd = task.fails ? 'FAILED' : 'COMPLETED';
      expect(task.status).toBe(isMet(task) ? ownEnd : 'SKIPPED');
    }
  };
  fc.assert(fc.property(graph, fc.integer({ min: 1, max: 4 }), fc.nat(), check), { seed: 1 });
});
