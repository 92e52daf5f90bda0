import { Policy } from './policy.js';

const member = (id, role, jobs = ['general']) => ({ id, role, jobs });
const RELEASE = {
  name: 'deploy',
  priority: 0,
  requires: [],
  conflicts: [],
  allow: ['mcp:deploy'],
  deny: [],
  approvers: ['named', 'viewer', 'gone'],
};
const OPS = { id: 'ops', name: 'Ops', job: 'operations', skills: ['a*'], model: null };

function policyWith(facts = {}) {
  return new Policy({
    version: 1,
    secondPerson: 'NEVER',
    members: [
      member('admin', 'ADMIN'),
      member('named', 'MEMBER', ['operations']),
      member('plain', 'MEMBER'),
      member('viewer', 'VIEWER'),
    ],
    jobs: [],
    packs: [RELEASE],
    profiles: [OPS],
    ...facts,
  });
}

test.each([
  ['NEVER', 'write', 'plain', ['plain']],
  ['NEVER', 'external', 'plain', ['admin', 'named']],
  ['NEVER', 'destructive', 'named', ['admin', 'named']],
  ['HIGH_RISK', 'write', 'plain', ['plain']],
  ['HIGH_RISK', 'external', 'named', ['admin']],
  ['HIGH_RISK', 'destructive', 'admin', ['named']],
  ['ALWAYS', 'write', 'plain', ['admin', 'named']],
  ['ALWAYS', 'write', 'admin', ['named']],
])('second person %s: a %s call of %s is approved by %j', (secondPerson, risk, personId, who) => {
  const policy = policyWith({ secondPerson });
  const everyone = ['admin', 'named', 'plain', 'viewer', 'gone'];
  const asked = { personId, risk, pack: 'deploy' };
  expect(everyone.filter((id) => policy.mayApprove(id, asked))).toEqual(who);
});

test("a pack's approvers approve for that pack only", () => {
  const asked = { personId: 'plain', risk: 'external', pack: 'crm' };
  expect(policyWith().mayApprove('named', asked)).toBe(false);
});

test('people get the agents of their jobs, admins too', () => {
  const names = (id) =>
    policyWith()
      .agentsFor(id)
      .map(({ name }) => name);
  expect(['admin', 'named', 'viewer', 'gone'].map(names)).toEqual([['Waggle'], ['Ops'], [], []]);
});

test('a run loses what its profile has lost, and gains nothing that it has gained', () => {
  const { grants } = policyWith().agent('ops').warrant;
  const skillsUnder = (profiles) => {
    const authority = policyWith({ profiles }).authority('named', grants);
    return ['ab', 'ac', 'b'].filter((name) => authority.rule([`skill:${name}`]).allowed);
  };
  expect(skillsUnder([OPS])).toEqual(['ab', 'ac']);
  expect(skillsUnder([{ ...OPS, skills: ['ab', 'b'] }])).toEqual(['ab']);
  expect(skillsUnder([])).toEqual([]);
});
