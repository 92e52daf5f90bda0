import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { TypedDocumentString } from '../generated/graphql.js';
import { refusal, type Call, type GraphqlFailure, type Transport } from './transport.js';

interface Outcome<Data> {
  data?: Data;
  errors?: GraphqlFailure[];
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

function dataOf<Data>(json: string): Data {
  const { data, errors: [failure] = [] } = JSON.parse(json) as Outcome<Data>;
  if (failure) throw refusal(failure.extensions?.code, failure.message);
  if (!data) throw new SyntaxError('Not a GraphQL result');
  return data;
}

function operation(query: unknown, variables: unknown, accept: string, signal?: AbortSignal): Call {
  return {
    headers: { accept, 'content-type': 'application/json' },
    body: JSON.stringify({ query: String(query), variables }),
    signal,
  };
}

/** The items of page after page, up to `limit`. */
export async function allPages<Item>(
  load: (after: string | null) => Promise<Page<Item>>,
  limit = Infinity,
): Promise<Item[]> {
  const items: Item[] = [];
  let after: string | null = null;
  do {
    const page: Page<Item> = await load(after);
    items.push(...page.items);
    after = page.next;
  } while (after && items.length < limit);
  return items.slice(0, limit);
}

/** The GraphQL API. Operations are written in `.graphql` files, and typed by `npm run codegen`. */
export class Api {
  constructor(readonly transport: Transport) {}

  /** Sends once. For mutations that must not be repeated. */
  async once<Data, Variables>(
    document: TypedDocumentString<Data, Variables>,
    variables: NoInfer<Variables>,
    signal?: AbortSignal,
  ): Promise<Data> {
    const call = operation(document, variables, 'application/json', signal);
    const read = async (response: Response) => dataOf<Data>(await response.text());
    const data = await this.transport.send('/graphql', call, read);
    this.transport.reached();
    return data;
  }

  /** Sends again after a lost connection. For queries and idempotent mutations. */
  async request<Data, Variables>(
    document: TypedDocumentString<Data, Variables>,
    variables: NoInfer<Variables>,
    signal?: AbortSignal,
  ): Promise<Data> {
    for (;;) {
      try {
        return await this.once(document, variables, signal);
      } catch (error) {
        await this.transport.outlast(error, signal);
      }
    }
  }

  /** After a lost connection it asks `variables` again, which can then name a cursor. */
  async *subscribe<Data, Variables>(
    document: TypedDocumentString<Data, Variables>,
    variables: () => NoInfer<Variables>,
    signal?: AbortSignal,
  ): AsyncGenerator<Data> {
    for (;;) {
      try {
        const call = operation(document, variables(), 'text/event-stream', signal);
        const body = await this.transport.send('/graphql', call, (response) =>
          Promise.resolve(response.body ?? new Blob([]).stream()),
        );
        // The gateway opens a stream that it has accepted with a comment.
        const parser = new EventSourceParserStream({ onComment: () => this.transport.reached() });
        const messages = body.pipeThrough(new TextDecoderStream()).pipeThrough(parser);
        for await (const { event, data } of messages) {
          if (event === 'complete') return;
          yield dataOf<Data>(data);
        }
        throw new Error('the stream broke off');
      } catch (error) {
        signal?.throwIfAborted();
        await this.transport.outlast(this.transport.explained(error), signal);
      }
    }
  }

  /** Posts a file to one of the HTTP routes, and gives the id of what it became. */
  async upload(path: string, body: Blob | FormData, signal?: AbortSignal): Promise<string> {
    const read = (response: Response) => response.json() as Promise<{ id: string }>;
    return (await this.transport.send(path, { body, signal }, read)).id;
  }

  download(path: string): Promise<string> {
    return this.transport.send(path, {}, (response) => response.text());
  }
}
