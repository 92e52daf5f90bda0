import { useEffect, useEffectEvent, useState } from 'react';
import { client } from '../api/client.js';
import { follow } from '../api/follow.js';
import {
  ConversationDocument,
  ConversationTurnsDocument,
  TurnDocument,
  type TurnFragment,
} from '../generated/graphql.js';

/** A turn that this tab has sent is usually known by then, and needs no fetching. */
const OWN_TURN_MS = 300;

/** Puts a turn into the stored conversation, unless it is there. Ids grow with time. */
export function addTurn(run: TurnFragment): void {
  const variables = { id: run.conversationId };
  client.cache.updateQuery({ query: ConversationDocument, variables }, (data) => {
    if (!data) return undefined;
    const { conversation } = data;
    const known = conversation.turns.items;
    if (known.some(({ id }) => id === run.id)) return undefined;
    const older = known.findIndex(({ id }) => id < run.id);
    const items = known.toSpliced(Math.max(older, 0), 0, run);
    const profileId = items[0]?.profile?.id ?? null;
    return {
      conversation: { ...conversation, profileId, turns: { ...conversation.turns, items } },
    };
  });
}

/** Adds the turns that are sent from elsewhere after `cursor`. Gives why it cannot, if so. */
export function useNewTurns(conversationId: string, cursor: string, turns: TurnFragment[]) {
  const [position] = useState({ after: cursor });
  const [error, setError] = useState<unknown>();

  const fetchTurn = useEffectEvent(async (id: string) => {
    if (turns.some((turn) => turn.id === id)) return;
    const variables = { id };
    const { data } = await client.query({
      query: TurnDocument,
      variables,
      fetchPolicy: 'no-cache',
    });
    if (data) addTurn(data.run);
  });

  useEffect(
    () =>
      follow(ConversationTurnsDocument, {
        variables: () => ({ conversationId, ...position }),
        onData({ conversationTurns: { runId, cursor: after } }) {
          Object.assign(position, { after });
          setError(undefined);
          setTimeout(() => void fetchTurn(runId).catch(setError), OWN_TURN_MS);
        },
        isLast: () => false,
        onError: setError,
      }),
    [conversationId, position],
  );

  return error;
}
