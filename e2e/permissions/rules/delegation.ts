import { readable } from './runs.js';

export const delegation = {
  swarmChanges: readable((ids) => ids),
  'GET /api/runs/:id/report': readable(({ runId: id }) => ({ id })),
};
