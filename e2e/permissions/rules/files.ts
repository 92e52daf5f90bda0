import { readable } from './runs.js';

export const files = {
  file: readable(({ fileId }) => ({ id: fileId })),
  fileProgress: readable(({ fileId }) => ({ fileId })),
  searchKnowledge: { who: 'viewer', given: () => ({ query: 'second drawer' }) },
  exampleTasks: { who: 'viewer' },
  'POST /api/workspaces/:workspaceId/files': {
    who: 'member',
    given: ({ workspaceId }) => {
      const body = new FormData();
      body.set('file', new Blob(['Some text.']), 'some.txt');
      return { workspaceId, body };
    },
  },
};
