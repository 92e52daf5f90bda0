import { AND } from '@waggle/contracts';
import { Policy } from './policy.js';

const policy = new Policy({
  version: 1,
  secondPerson: 'NEVER',
  members: [{ id: 'ann', role: 'MEMBER', jobs: ['general', 'sales'] }],
  jobs: [],
  packs: [],
  profiles: [],
});
const rule = (grant) =>
  policy
    .authority('ann', [{ job: 'general', ...grant }])
    .rule(['skill:note', AND, 'tool:write_file']);

test.each([
  [{}, true],
  [{ job: 'sales' }, false],
  [{ skills: ['other'] }, false],
  [{ only: ['skill:note'] }, false],
  [{ only: ['tool:write_file'] }, false],
  [{ only: ['skill:note', 'tool:write_file'] }, true],
  [{ without: ['skill:note'] }, false],
  [{ without: ['tool:write_file'] }, false],
])('a skill around a tool needs both: with %j it is %s', (grant, allowed) => {
  expect(rule(grant).allowed).toBe(allowed);
});

test("it is the tool's pack that says who approves", () => {
  expect(rule({}).by.pack).toBe('write');
});
