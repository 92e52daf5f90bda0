import { createContext, use } from 'react';
import { useParams } from 'react-router';
import type { SessionQuery } from '../generated/graphql.js';
import type { workspacePaths } from '../paths.js';

export interface Session extends SessionQuery {
  workspace: SessionQuery['viewer']['workspaces'][number];
  paths: ReturnType<typeof workspacePaths>;
}

export const SessionContext = createContext<Session | null>(null);

/** Who is signed in, and the workspace that the URL names. */
export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession works only inside the shell.');
  return session;
}

/** A parameter that the matched route is sure to have. */
export function useRouteId(
  name: 'conversationId' | 'fileId' | 'runId' | 'profileId' | 'name',
): string {
  return useParams()[name] as string;
}
