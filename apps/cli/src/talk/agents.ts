import { WaggleError } from '@waggle/contracts';
import type { Session } from '../api/session.js';
import { AgentsDocument, type AgentsQuery } from '../generated/graphql.js';
import { oneLine } from '../terminal/text.js';

export type Agent = AgentsQuery['agents'][number];

const plain = (name: string) => oneLine(name.normalize('NFKC').toLowerCase());

/** Those of the person's jobs. */
export async function agentsOf({ api, workspaceId }: Session): Promise<Agent[]> {
  return (await api.request(AgentsDocument, { workspaceId })).agents;
}

/** By its name in any case, or by its profile's id. */
export async function findAgent(session: Session, wanted: string): Promise<Agent> {
  const agents = await agentsOf(session);
  const found = agents.findLast(
    ({ name, profileId }) => profileId === wanted || plain(name) === plain(wanted),
  );
  if (found) return found;
  const names = agents.map(({ name }) => name).join(', ');
  const advice = names ? `You can use: ${names}.` : 'Ask an admin for a job that has one.';
  throw new WaggleError('NOT_FOUND', `There is no agent "${wanted}" for your jobs. ${advice}`);
}
