import { roleIn } from './caller.js';

function outcome(role, workspaceId, needed) {
  const caller = { instanceAdmin: true, memberships: [{ workspaceId: 'mine', role }] };
  try {
    return roleIn(caller, workspaceId, needed);
  } catch (error) {
    return error.code;
  }
}

test.each([
  ['VIEWER', 'mine', undefined, 'VIEWER'],
  ['VIEWER', 'mine', 'MEMBER', 'FORBIDDEN'],
  ['MEMBER', 'mine', 'MEMBER', 'MEMBER'],
  ['MEMBER', 'mine', 'ADMIN', 'FORBIDDEN'],
  ['ADMIN', 'mine', 'MEMBER', 'ADMIN'],
  ['ADMIN', 'theirs', undefined, 'NOT_FOUND'],
])('a %s in %s who needs %s gets %s', (role, workspaceId, needed, expected) => {
  expect(outcome(role, workspaceId, needed)).toBe(expected);
});
