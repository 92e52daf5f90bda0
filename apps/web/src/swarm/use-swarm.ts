import { useQuery } from '@apollo/client/react';
import pRetry from 'p-retry';
import { useEffect, useState } from 'react';
import { client, refresh } from '../api/client.js';
import { follow } from '../api/follow.js';
import { inTurn } from '../api/in-turn.js';
import {
  SwarmChangesDocument,
  SwarmDocument,
  SwarmModeDocument,
  type SubAgentFragment,
} from '../generated/graphql.js';
import { isFinished } from '../runs/run-state.js';
import { refetchRun } from '../runs/use-live-run.js';

export const ROOT = '/root';
const NONE: never[] = [];

export function isAtWork({ turns }: SubAgentFragment): boolean {
  return turns.some(({ status }) => !isFinished(status));
}

/** Gives the root runs that have agents at work. */
async function refetchSwarm(id: string): Promise<Set<string>> {
  const { data } = await pRetry(
    () => client.query({ query: SwarmDocument, variables: { id }, fetchPolicy: 'network-only' }),
    { maxTimeout: 5_000, retries: 100 },
  );
  const working = data?.conversation.subAgents.filter(isAtWork);
  return new Set(working?.flatMap(({ rootId }) => rootId ?? []));
}

/**
 * Keeps a conversation's mode and agents current, also while no root run works. It gets no events,
 * so 64 agents cost a page no more updates than one.
 */
export function useSwarm(id: string) {
  /** Counts the updates, for what is fetched only while it is on screen. */
  const [version, setVersion] = useState(0);
  const [error, setError] = useState<unknown>();
  const variables = { id };
  const { data } = useQuery(SwarmDocument, { variables, fetchPolicy: 'cache-only' });

  useEffect(() => {
    const updated = () => setVersion((count) => count + 1);
    let busyRoots = new Set<string>();
    async function update() {
      const before = busyRoots;
      busyRoots = await refetchSwarm(id);
      updated();
      // Agents that outlive a root add to its usage and its files.
      await Promise.all([...before].filter((root) => !busyRoots.has(root)).map(refetchRun));
    }
    const refetch = inTurn(() => update().catch(setError));
    return follow(SwarmChangesDocument, {
      variables: () => ({ conversationId: id }),
      onData({ swarmChanges: { mode: swarm, agentCount } }) {
        const conversation = { __typename: 'Conversation', id, swarm };
        client.writeQuery({ query: SwarmModeDocument, variables: { id }, data: { conversation } });
        setError(undefined);
        if (agentCount > 0) refetch();
        else updated();
      },
      isLast: () => false,
      onError: setError,
    });
  }, [id]);

  const conversation = data?.conversation;
  const agents: SubAgentFragment[] = conversation?.subAgents ?? NONE;
  const asked = agents.flatMap(({ pendingApprovals }) => pendingApprovals).length;
  useEffect(() => {
    if (asked > 0) refresh('ApprovalCount');
  }, [asked]);

  return { id, conversation, agents, version, error };
}

export type Swarm = ReturnType<typeof useSwarm>;

/** Asks a query again whenever `key` changes. */
export function useRefetchAt(
  key: string | number,
  { refetch }: { refetch: () => Promise<unknown> },
) {
  // The query shows its own failure.
  useEffect(() => void refetch().catch(() => undefined), [key, refetch]);
}
