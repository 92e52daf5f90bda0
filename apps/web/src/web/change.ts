import { mutate, refresh } from '../api/client.js';

/** Makes a change to engines or hosts, and fetches them again. */
export const change: typeof mutate = async (mutation, variables) => {
  const data = await mutate(mutation, variables);
  refresh('WebSetup');
  return data;
};
