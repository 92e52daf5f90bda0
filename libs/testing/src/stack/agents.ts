import type { Stack } from './start-stack.js';

/** Publishes an agent with this job, gives the client's person every built-in job, and returns its id. */
export async function publishAgent(
  { client, workspaceId }: Pick<Stack, 'client' | 'workspaceId'>,
  job: string,
): Promise<string> {
  const { viewer } = await client.query<{ viewer: { id: string } }>('{ viewer { id } }');
  const { profile } = await client.query<{ profile: { id: string } }>(
    `mutation ($workspaceId: ID!, $userId: ID!, $content: ProfileContentInput!) {
      updateMember(workspaceId: $workspaceId, userId: $userId,
        jobs: ["general", "engineering", "operations", "sales"]) { role }
      profile: createProfile(workspaceId: $workspaceId, content: $content) { id }
    }`,
    { workspaceId, userId: viewer.id, content: { name: job, job, identity: 'An agent.' } },
  );
  await client.query('mutation ($id: ID!) { publishProfile(id: $id) { id } }', profile);
  return profile.id;
}
