import { unique } from '../world.js';

const PASSWORD = 'a long password';
const aBystander = ({ bystander }) => ({ userId: bystander.id });

async function invitation({ root, workspaceId }) {
  const { createInvitation } = await root.query(
    'mutation ($id: ID!) { createInvitation(workspaceId: $id, role: VIEWER) { id code } }',
    { id: workspaceId },
  );
  return createInvitation;
}

function addMember({ root, workspaceId }, { id, role = 'MEMBER' }) {
  return root.query(
    `mutation ($workspaceId: ID!, $id: ID!, $role: WorkspaceRole!) {
      addMember(workspaceId: $workspaceId, userId: $id, role: $role) { id }
    }`,
    { workspaceId, id, role },
  );
}

const wrongCode = { code: 'wrong', username: 'someone', password: PASSWORD };
const withWrongCode = (fails) => ({ who: 'anyone', given: () => wrongCode, fails });

export const accounts = {
  'GET /healthz': { who: 'anyone' },
  'GET /readyz': { who: 'anyone' },
  instance: { who: 'anyone' },
  completeSetup: withWrongCode('UNAUTHENTICATED'),
  signIn: { who: 'anyone', given: ({ bystander }) => bystander },
  signOut: { who: 'anyone' },
  register: { who: 'anyone', given: () => wrongCode, fails: 'FORBIDDEN' },
  passwordResetUsername: withWrongCode('NOT_FOUND'),
  resetPassword: withWrongCode('NOT_FOUND'),
  invitationOffer: { who: 'anyone', given: invitation },
  acceptInvitation: withWrongCode('NOT_FOUND'),

  viewer: { who: 'signedIn' },
  apiTokens: { who: 'signedIn' },
  signIns: { who: 'signedIn' },
  createApiToken: { who: 'signedIn', given: () => ({ name: 'Another' }) },
  joinWorkspace: { ...withWrongCode('NOT_FOUND'), who: 'signedIn' },
  changePassword: {
    who: 'signedIn',
    given: () => ({ currentPassword: 'not the password', newPassword: PASSWORD }),
    fails: 'BAD_USER_INPUT',
  },
  revokeApiToken: {
    who: 'owner',
    given: async (_, { client }) =>
      (await client.query('mutation { createApiToken(name: "Brief") { id } }')).createApiToken,
  },
  revokeSignIn: {
    who: 'owner',
    given: async (_, { client }) => (await client.query('{ signIns { id } }')).signIns[0],
  },

  members: { who: 'viewer' },
  leaveWorkspace: {
    who: 'viewer',
    after: async (world, person) => {
      await addMember(world, person);
      await world.share();
    },
  },
  renameWorkspace: { who: 'admin', given: () => ({ name: 'Renamed' }) },
  invitations: { who: 'admin' },
  createInvitation: { who: 'admin', given: () => ({ role: 'MEMBER' }) },
  revokeInvitation: { who: 'admin', given: invitation },
  updateMember: { who: 'admin', given: (world) => ({ ...aBystander(world), jobs: ['sales'] }) },
  removeMember: {
    who: 'admin',
    given: aBystander,
    after: (world) => addMember(world, world.bystander),
  },

  users: { who: 'operator' },
  user: { who: 'operator', given: ({ bystander }) => bystander },
  allWorkspaces: { who: 'operator' },
  createWorkspace: { who: 'operator', given: () => ({ name: unique('Workspace') }) },
  createPasswordReset: { who: 'operator', given: aBystander },
  setInstanceAdmin: { who: 'operator', given: (world) => ({ ...aBystander(world), admin: false }) },
  setUserDisabled: {
    who: 'operator',
    given: (world) => ({ ...aBystander(world), disabled: false }),
  },
  addMember: {
    who: 'operator',
    given: async ({ root, bystander }) => {
      const made = await root.query('mutation { createWorkspace(name: "Third") { id } }');
      return { workspaceId: made.createWorkspace.id, userId: bystander.id, role: 'VIEWER' };
    },
  },
};
