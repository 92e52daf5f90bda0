import assert from 'node:assert/strict';
import type { Stack } from '@waggle/testing';

export type Place = Pick<Stack, 'client' | 'workspaceId'>;

const PROGRESS = 'subscription ($fileId: ID!) { fileProgress(fileId: $fileId) { status error } }';
const SEARCH = `query ($workspaceId: ID!, $query: String!, $first: Int) {
  searchKnowledge(workspaceId: $workspaceId, query: $query, first: $first) { fileId text }
}`;

export async function newWorkspace({ client }: Place, name: string): Promise<Place> {
  const { createWorkspace } = await client.query<{ createWorkspace: { id: string } }>(
    'mutation ($name: String!) { createWorkspace(name: $name) { id } }',
    { name },
  );
  return { client, workspaceId: createWorkspace.id };
}

/** Gives the file's id once it is ready. */
export async function uploadAndRead(
  { client, workspaceId }: Place,
  name: string,
  content: Uint8Array | string,
): Promise<string> {
  const fileId = await client.upload(workspaceId, name, content);
  let last: unknown;
  for await (const { fileProgress } of client.subscribe(PROGRESS, { fileId })) last = fileProgress;
  assert.deepEqual(last, { status: 'READY', error: null });
  return fileId;
}

/** The file of each passage that is found. */
export async function search({ client, workspaceId }: Place, query: string, first: number) {
  type Found = { searchKnowledge: { fileId: string }[] };
  const { searchKnowledge } = await client.query<Found>(SEARCH, { workspaceId, query, first });
  return searchKnowledge.map(({ fileId }) => fileId);
}
