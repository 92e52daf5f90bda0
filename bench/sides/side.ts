/** What a user sees of a run, whichever side does it. */
export type Sight =
  { type: 'text'; text: string } | { type: 'tool'; ok: boolean } | { type: 'end'; error?: string };

/** One client, with connections of its own. */
export interface User {
  ask(message: string): AsyncIterable<Sight>;
  close(): Promise<void>;
}

/** The peer speaks only `http`. */
export type Transport = 'websocket' | 'http';

/** One contender, running. */
export interface Side {
  title: string;
  /** The ids of its Node processes. */
  services: number[];
  /** The process ids of its servers, by name. */
  servers: Record<string, number>;
  databaseUrl: string;
  user(transport?: Transport): User;
  stop(): Promise<void>;
}

/** What every side is told, so that the longest workload fits. */
export const STEP_LIMIT = { WAGGLE_MAX_STEPS: '1000' };
