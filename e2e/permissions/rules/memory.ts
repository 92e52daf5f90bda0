const input = { kind: 'FACT', text: 'Bees fly.' };

async function entry({ root, workspaceId }) {
  const { createMemory } = await root.query(
    'mutation ($id: ID!, $input: MemoryInput!) { createMemory(workspaceId: $id, input: $input) { id } }',
    { id: workspaceId, input },
  );
  return { id: createMemory.id, expectedRevision: 1 };
}

async function proposal({ people: { owner }, workspaceId }) {
  await owner.driver.ask('Remember privateword');
  const { memoryProposals } = await owner.client.query(
    'query ($id: ID!) { memoryProposals(workspaceId: $id) { items { id } } }',
    { id: workspaceId },
  );
  return { id: memoryProposals.items[0].id, patch: { text: 'For all.' } };
}

const withEntry = (who, more) => ({
  who,
  given: async (world) => ({ ...(await entry(world)), ...more }),
});

export const memory = {
  memoryEntries: [
    { who: 'viewer' },
    { who: 'member', given: () => ({ filter: { deleted: true } }) },
  ],
  memoryEntry: withEntry('viewer'),
  memoryRevisions: withEntry('member'),
  createMemory: { who: 'member', given: () => ({ input }) },
  updateMemory: withEntry('member', { patch: { text: 'Bees dance.' } }),
  deleteMemory: withEntry('member'),
  restoreMemory: withEntry('member'),
  pinMemory: withEntry('admin', { pinned: true }),
  memoryProposals: { who: 'viewer', given: proposal },
  acceptMemoryProposal: { who: 'owner', given: proposal },
  dismissMemoryProposal: { who: 'owner', given: proposal },
};
