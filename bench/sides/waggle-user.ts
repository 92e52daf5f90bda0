import { ApiClient, type Stack } from '@waggle/testing';
import { Client } from 'undici';
import { post, postForEvents } from './event-stream.js';
import type { Sight, Transport, User } from './side.js';

const SEND = `mutation ($input: SendMessageInput!) {
  sendMessage(input: $input) { id conversationId }
}`;

const FOLLOW = `subscription ($runId: ID!) {
  runEvents(runId: $runId) {
    type: __typename cursor
    ... on TextDelta { text }
    ... on ToolFinished { ok summary }
    ... on RunFinished { status error }
  }
}`;

interface Sent {
  sendMessage: { id: string; conversationId: string };
}

interface Followed {
  runEvents: { type: string; text: string; ok: boolean; status: string; error: string | null };
}

interface Result<Data> {
  data: Data;
  errors?: unknown[];
}

type Variables = Record<string, unknown>;

interface Line {
  mutate<Data>(query: string, variables: Variables): Promise<Data>;
  subscribe<Data>(query: string, variables: Variables): AsyncIterable<Data>;
  close(): Promise<void>;
}

function socketLine({ url, token }: Stack): Line {
  const client = new ApiClient(url, token);
  return {
    mutate: async <Data>(query: string, variables: Variables) =>
      (await client.subscribe(query, variables).next()).value as Data,
    subscribe: (query, variables) => client.subscribe(query, variables),
    close: () => client.close(),
  };
}

function dataOf<Data>({ data, errors }: Result<Data>): Data {
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

/** Over the same HTTP client as the peer's users, which is quicker than `fetch`. */
function httpLine({ url, token }: Stack): Line {
  const connection = new Client(url);
  const requestFor = (query: string, variables: Variables) => ({
    path: '/graphql',
    token,
    body: JSON.stringify({ query, variables }),
  });
  return {
    async mutate<Data>(query: string, variables: Variables) {
      const body = await post(connection, requestFor(query, variables), 'application/json');
      return dataOf((await body.json()) as Result<Data>);
    },
    async *subscribe<Data>(query: string, variables: Variables) {
      const results = postForEvents<Result<Data>>(connection, requestFor(query, variables));
      for await (const result of results) yield dataOf(result);
    },
    close: () => connection.destroy(),
  };
}

/** Sends a message and follows its run, through the public API. */
export class WaggleUser implements User {
  /** The conversation of the last message. */
  conversationId?: string;
  private readonly line: Line;

  constructor(
    private readonly stack: Stack,
    transport: Transport = 'websocket',
  ) {
    this.line = transport === 'http' ? httpLine(stack) : socketLine(stack);
  }

  async *ask(text: string, conversationId?: string): AsyncGenerator<Sight> {
    const input = { workspaceId: this.stack.workspaceId, text, conversationId };
    const { sendMessage: run } = await this.line.mutate<Sent>(SEND, { input });
    this.conversationId = run.conversationId;

    for await (const { runEvents } of this.line.subscribe<Followed>(FOLLOW, { runId: run.id })) {
      const { type, text, ok, status, error } = runEvents;
      if (type === 'TextDelta') yield { type: 'text', text };
      if (type === 'ToolFinished') yield { type: 'tool', ok };
      if (type === 'RunFinished') {
        yield { type: 'end', error: status === 'COMPLETED' ? undefined : (error ?? status) };
      }
    }
  }

  close(): Promise<void> {
    return this.line.close();
  }
}
