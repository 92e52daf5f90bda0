import { unique } from '../world.js';

async function stored({ root, workspaceId }) {
  const name = unique('skill');
  await root.query(
    'mutation ($workspaceId: ID!, $name: String!) { createSkill(workspaceId: $workspaceId, name: $name, mode: INSTRUCTIONS) { name } }',
    { workspaceId, name },
  );
  return { name };
}

export const skills = {
  skills: { who: 'viewer' },
  skillSource: { who: 'admin', given: stored },
  trySkill: { who: 'admin', given: () => ({ name: 'meeting-notes' }) },
  createSkill: { who: 'admin', given: () => ({ name: unique('skill'), mode: 'INSTRUCTIONS' }) },
  saveSkill: { who: 'admin', given: async (world) => ({ ...(await stored(world)), files: [] }) },
  deleteSkill: { who: 'admin', given: stored },
  'POST /api/workspaces/:workspaceId/skills': {
    who: 'admin',
    given: ({ workspaceId }) => {
      const body = new FormData();
      body.set('file', new Blob(['---\ndescription: Greets.\n---\n']), `${unique('skill')}.md`);
      return { workspaceId, body };
    },
  },
};
