import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { putFiles, registerCommand } from '@waggle/testing';
import { unique } from '../world.js';
import { readable } from './runs.js';

const input = () => ({
  name: unique('command'),
  description: 'Does nothing.',
  command: 'true',
  risk: 'WRITE',
  capability: 'crm',
});

/** This world has no roots, so its folders and worktrees are made in the database. */
async function folder({ stack, workspaceId }) {
  const id = randomUUID();
  const values = [id, workspaceId, unique('folder')];
  await stack.sql("INSERT INTO attached_folders VALUES ($1, $2, $3, '/' || $3, false)", values);
  return { id };
}

async function patch({ stack }, { conversationId: id }) {
  const folderId = randomUUID();
  putFiles(join(stack.dataDir, 'blobs', 'worktrees'), { [`${folderId}.patch`]: 'A patch' });
  await stack.sql(
    "INSERT INTO worktrees VALUES ($1, $2, 'app', 'b', '', '', '', '', 0, '[]', $2)",
    [id, folderId],
  );
  return { id, folderId };
}

const withCommand = (more) => ({
  who: 'operator',
  given: async ({ stack }) => ({ id: await registerCommand(stack, input()), ...more() }),
});

export const folders = {
  folderSetup: { who: 'operator' },
  attachFolder: { who: 'operator', given: () => ({ path: '/missing' }), fails: 'BAD_USER_INPUT' },
  detachFolder: { who: 'operator', given: folder },
  registerCommand: { who: 'operator', given: () => ({ input: input() }) },
  updateCommand: withCommand(() => ({ input: input() })),
  removeCommand: withCommand(() => ({})),
  clearConversationFiles: ['private', 'shared'].map((which) => ({
    who: 'owner',
    given: (world) => ({ id: world[which].conversationId }),
  })),
  'GET /api/conversations/:id/patches/:folderId': readable((ids) => ids).map((rule) => ({
    ...rule,
    given: (world) => patch(world, rule.given(world)),
  })),
};
