import pRetry from 'p-retry';
import { useEffect, useReducer, useState } from 'react';
import { client, refresh } from '../api/client.js';
import { follow } from '../api/follow.js';
import { inTurn } from '../api/in-turn.js';
import { RunEventsDocument, TurnDocument, type EventFragment } from '../generated/graphql.js';
import { EMPTY_RUN, reduceRun } from './run-state.js';

/** Events after which the stored run is out of date. */
const STALE_AFTER: EventFragment['__typename'][] = [
  'ApprovalRequested',
  'ApprovalDecided',
  'RunSteered',
];

function makesStale(event: EventFragment, runId: string): boolean {
  if (event.__typename === 'ResearchAdvanced')
    return ['REVIEWING', 'WORKING'].includes(event.phase);
  // A descendant that completes has no approval left to withdraw.
  if (event.__typename === 'RunFinished')
    return event.runId === runId || event.status !== 'COMPLETED';
  return STALE_AFTER.includes(event.__typename);
}

/** Follows a run from its first event to its last, once it has been seen unfinished. */
export function useLiveRun(runId: string, unfinished: boolean) {
  const [followed, setFollowed] = useState(unfinished);
  if (unfinished && !followed) setFollowed(true);
  const [state, dispatch] = useReducer(reduceRun, EMPTY_RUN);
  const [cursor] = useState<{ after?: string }>({});
  const [error, setError] = useState<Error>();

  useEffect(() => {
    if (!followed) return;
    const refetch = inTurn(() => refetchRun(runId).catch(setError));
    return follow(RunEventsDocument, {
      variables: () => ({ runId, ...cursor }),
      onData({ runEvents: event }) {
        Object.assign(cursor, { after: event.cursor });
        dispatch(event);
        setError(undefined);
        if (makesStale(event, runId)) refetch();
      },
      isLast: ({ runEvents: event }) => event.__typename === 'RunFinished' && event.runId === runId,
      onError: setError,
    });
  }, [runId, followed, cursor]);

  return { state: followed ? state : undefined, error };
}

export async function refetchRun(id: string): Promise<void> {
  await pRetry(
    () => client.query({ query: TurnDocument, variables: { id }, fetchPolicy: 'network-only' }),
    { maxTimeout: 5_000, retries: 100 },
  );
  refresh('ApprovalCount');
}
