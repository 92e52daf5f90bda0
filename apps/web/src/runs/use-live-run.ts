import pRetry from 'p-retry';
import { useEffect, useReducer, useState } from 'react';
import { client, refresh } from '../api/client.js';
import { follow } from '../api/follow.js';
import { RunEventsDocument, TurnDocument, type EventFragment } from '../generated/graphql.js';
import { EMPTY_RUN, reduceRun } from './run-state.js';

/** Events after which the stored run is out of date. */
const STALE_AFTER: EventFragment['__typename'][] = [
  'ApprovalRequested',
  'ApprovalDecided',
  'RunSteered',
  'RunFinished',
];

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
        if (STALE_AFTER.includes(event.__typename)) refetch();
      },
      isLast: ({ runEvents: event }) => event.__typename === 'RunFinished' && event.runId === runId,
      onError: setError,
    });
  }, [runId, followed, cursor]);

  return { state: followed ? state : undefined, error };
}

async function refetchRun(id: string): Promise<void> {
  await pRetry(
    () => client.query({ query: TurnDocument, variables: { id }, fetchPolicy: 'network-only' }),
    { maxTimeout: 5_000, retries: 100 },
  );
  refresh('ApprovalCount');
}

/** One call at a time, so that an old reply never overwrites a new one. A burst makes one more. */
function inTurn(action: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    last = last.then(() => {
      waiting = false;
      return action();
    });
  };
}
