import { ApolloClient, ApolloLink, HttpLink, InMemoryCache } from '@apollo/client';
import type {
  DocumentNode,
  FieldPolicy,
  OperationVariables,
  Reference,
  TypedDocumentNode,
} from '@apollo/client';
import { ErrorLink } from '@apollo/client/link/error';
import { paths } from '../paths.js';
import { codeOf } from './errors.js';

/** A first page replaces the list, and each later one extends it. */
function paged(keyArgs: string[]): FieldPolicy<{ items: Reference[] }> {
  return {
    keyArgs,
    merge(existing, incoming, { args }) {
      if (!args?.after || !existing) return incoming;
      const known = new Set(existing.items.map((item) => item.__ref));
      const added = incoming.items.filter((item) => !item.__ref || !known.has(item.__ref));
      return { ...incoming, items: [...existing.items, ...added] };
    },
  };
}

const cache = new InMemoryCache({
  possibleTypes: { Block: ['TableBlock', 'ChartBlock', 'StepsBlock', 'FileBlock', 'DeletedBlock'] },
  typePolicies: {
    Query: {
      fields: {
        conversations: paged(['workspaceId']),
        sharedConversations: paged(['workspaceId']),
        libraryFiles: paged(['workspaceId', 'name']),
        myFiles: paged(['workspaceId']),
        searchConversations: paged(['workspaceId', 'query']),
        auditLog: paged(['workspaceId', 'filter']),
        users: paged(['search']),
        memoryEntries: paged(['workspaceId', 'query', 'filter']),
        memoryRevisions: paged(['id']),
        memoryProposals: paged(['workspaceId', 'conversationId']),
        allWorkspaces: paged([]),
        runs: paged(['workspaceId', 'status']),
        approvals: paged(['workspaceId', '@connection']),
      },
    },
    Conversation: { fields: { turns: paged([]) } },
    Run: { fields: { steps: paged(['failedOnly']) } },
    Profile: { fields: { versions: paged([]) } },
    // Its id is the profile's, whichever version it names.
    ProfileStamp: { keyFields: false },
    // One person has one id, and another role in each workspace.
    Member: { keyFields: false },
    // Their ids are unique only within a run.
    Step: { keyFields: false },
    PlannedStep: { keyFields: false },
    StepCall: { keyFields: false },
  },
});

export function signInIfNeeded(error: unknown): void {
  if (codeOf(error) !== 'UNAUTHENTICATED') return;
  if (Object.values(paths).includes(location.pathname.replace(/\/$/, ''))) return;
  const next = location.pathname + location.search;
  location.replace(
    next === '/' ? paths.signIn : `${paths.signIn}?${new URLSearchParams({ next })}`,
  );
}

export const client = new ApolloClient({
  cache,
  link: ApolloLink.from([
    new ErrorLink(({ error }) => signInIfNeeded(error)),
    new HttpLink({ uri: '/graphql' }),
  ]),
});

/** Rejects on any error, so there is always data. */
export async function mutate<Data, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
): Promise<Data> {
  // Apollo's types cannot follow generic variables.
  const untyped: DocumentNode = mutation;
  const { data } = await client.mutate({ mutation: untyped, variables });
  return data as Data;
}

/** For lists that change elsewhere: shows what is known at once, and asks again on each visit. */
export const FRESH = { fetchPolicy: 'cache-and-network', nextFetchPolicy: 'cache-first' } as const;

/** Fetches the named queries again where they are on screen. Each shows its own failure. */
export function refresh(...names: string[]): void {
  client
    .refetchQueries({
      include: 'active',
      onQueryUpdated: (query) => names.includes(query.queryName ?? ''),
    })
    .catch(() => undefined);
}
