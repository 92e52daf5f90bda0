import { unique } from '../world.js';

const content = () => ({ name: unique('Agent'), job: 'general' });

const onProfile = (who, more = () => ({})) => ({
  who,
  given: async (world) => ({ id: await world.profile(), ...more() }),
});

export const teams = {
  agents: { who: 'viewer' },
  profiles: { who: 'member' },
  profile: onProfile('member'),
  profileDiff: [
    onProfile('member', () => ({ from: 1, to: 1 })),
    onProfile('admin', () => ({ from: 1 })),
  ],
  createProfile: { who: 'admin', given: () => ({ content: content() }) },
  saveProfileDraft: onProfile('admin', () => ({ content: content() })),
  publishProfile: {
    who: 'admin',
    given: async ({ root, workspaceId }) => {
      const made = await root.query(
        `mutation ($workspaceId: ID!, $content: ProfileContentInput!) {
          createProfile(workspaceId: $workspaceId, content: $content) { id }
        }`,
        { workspaceId, content: content() },
      );
      return made.createProfile;
    },
  },
  restoreProfileVersion: onProfile('admin', () => ({ number: 1 })),
  copyProfile: onProfile('admin', content),
  archiveProfile: onProfile('admin'),

  capabilities: { who: 'member' },
  toolAccess: [
    { who: 'member' },
    { who: 'admin', given: ({ bystander }) => ({ personId: bystander.id }) },
  ],
  savePack: { who: 'admin', given: () => ({ pack: { name: unique('pack') } }) },
  deletePack: { who: 'admin', given: () => ({ name: 'crm' }) },
  saveJob: { who: 'admin', given: () => ({ job: { name: unique('job') } }) },
  deleteJob: { who: 'admin', given: () => ({ name: 'sales' }) },
  setSecondPerson: { who: 'admin', given: () => ({ rule: 'NEVER' }) },
};
