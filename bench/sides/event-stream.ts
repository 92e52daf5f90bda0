import { createParser } from 'eventsource-parser';
import type { Dispatcher } from 'undici';

export interface Post {
  path: string;
  body: string;
  token?: string;
}

export async function post(connection: Dispatcher, { path, body, token }: Post, accept: string) {
  const headers = {
    accept,
    'content-type': 'application/json',
    authorization: token && `Bearer ${token}`,
  };
  const response = await connection.request({ method: 'POST', path, headers, body });
  if (response.statusCode === 200) return response.body;
  throw new Error(`${path} answered ${response.statusCode}: ${await response.body.text()}`);
}

/** The server-sent events that hold a JSON object. */
export async function* postForEvents<Data>(
  connection: Dispatcher,
  request: Post,
): AsyncGenerator<Data> {
  const body = await post(connection, request, 'text/event-stream');
  const arrived: Data[] = [];
  const parser = createParser({
    onEvent({ data }) {
      if (data.startsWith('{')) arrived.push(JSON.parse(data) as Data);
    },
  });
  const decoder = new TextDecoder();
  for await (const bytes of body as AsyncIterable<Buffer>) {
    parser.feed(decoder.decode(bytes, { stream: true }));
    yield* arrived.splice(0);
  }
}
