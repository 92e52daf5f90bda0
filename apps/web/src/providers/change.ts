import { mutate, refresh } from '../api/client.js';

/** Makes a change to providers, and fetches whatever shows them again. */
export const change: typeof mutate = async (mutation, variables) => {
  const data = await mutate(mutation, variables);
  refresh('Providers', 'Models', 'Model');
  return data;
};
