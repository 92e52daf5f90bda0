import { useEffect, useState } from 'react';
import { client } from '../api/client.js';
import { EventPageDocument, type EventFragment } from '../generated/graphql.js';

/** Every event that a run has stored so far. */
export function useStoredEvents(runId: string) {
  const [result, setResult] = useState<{ events?: EventFragment[]; error?: unknown }>({});
  const [tries, setTries] = useState(0);

  useEffect(() => {
    fetchEvents(runId).then(
      (events) => setResult({ events }),
      (error: unknown) => setResult({ error }),
    );
  }, [runId, tries]);

  return { ...result, refetch: () => setTries(tries + 1) };
}

async function fetchEvents(id: string): Promise<EventFragment[]> {
  const events: EventFragment[] = [];
  let after: string | null | undefined;
  do {
    const variables = { id, after };
    const { data } = await client.query({
      query: EventPageDocument,
      variables,
      fetchPolicy: 'no-cache',
    });
    events.push(...(data?.run.events.items ?? []));
    after = data?.run.events.next;
  } while (after);
  return events;
}
