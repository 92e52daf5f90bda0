import { once } from 'node:events';
import { ApiClient, Driver, startMockProvider, startStack, textOf, until } from '@waggle/testing';
import WebSocket from 'ws';
import { contentOf } from './chaos/audit.js';

const TIME = { tool: 'current_time' };
const isText = ({ type }) => type === 'TextDelta';
const drivers = [];
let provider, stack, here, there, impatient;

function driverOn({ url }) {
  drivers.push(new Driver(new ApiClient(url, stack.token), stack.workspaceId));
  return drivers.at(-1);
}

/** Starts a run whose model says this much, and ends its reply only on `release`. */
async function midAnswer(reply, ...later) {
  let release;
  const holdAfterText = new Promise((resolve) => (release = resolve));
  provider.script({ ...reply, holdAfterText }, ...later);
  const id = await here.send('Tell me.');
  const seen = [];
  for await (const event of here.follow(id)) {
    seen.push(event);
    if (textOf(seen) === reply.text) break;
  }
  return { id, seen, release };
}

beforeAll(async () => {
  provider = await startMockProvider();
  stack = await startStack({
    processes: [['gateway', 'router', 'tool-runner'], ['gateway']],
    env: {
      ...provider.env,
      WAGGLE_MODEL_CONTEXT_TOKENS: '1000000',
      WAGGLE_MODEL_OUTPUT_TOKENS: '500000',
      WAGGLE_MODEL_BACKOFF_MS: '10',
    },
  });
  [here, there] = stack.processes.map(driverOn);
  impatient = await stack.spawn(['gateway'], { WAGGLE_SEND_TIMEOUT_MS: '2000' });
}, 120_000);

afterAll(async () => {
  await Promise.all(drivers.map(({ client }) => client.close()));
  await stack?.stop();
  await provider?.close();
});

test('a client that changes gateway after every event gets each once, in order', async () => {
  const slowly = { delayMs: 30 };
  provider.script(
    { text: 'Let me look at the clock.', toolCalls: [TIME, TIME], ...slowly },
    { text: 'This one is cut off', cut: true, ...slowly },
    { text: 'It is time to move the hives 🐝 到山上.', ...slowly },
  );
  const id = await here.send('What time is it?');
  const seen = [];
  while (seen.at(-1)?.type !== 'RunFinished') {
    const driver = seen.length % 2 ? here : there;
    seen.push(...(await driver.events(id, { after: seen.at(-1)?.cursor, isLast: () => true })));
  }

  expect(textOf(seen)).toBe('Let me look at the clock.\n\nIt is time to move the hives 🐝 到山上.');
  expect(contentOf(seen)).toEqual(contentOf(await here.events(id)));
  expect(await there.events(id, { after: seen.at(-1).cursor })).toEqual([]);
});

test('one who joins mid-answer gets the text so far', async () => {
  const { id, release } = await midAnswer({ text: 'The text so far', delayMs: 30 });
  expect(textOf(await there.events(id, { isLast: isText }))).toBe('The text so far');
  release();
  await here.ended(id);
});

test('one who comes back mid-answer gets only the text that it lacks', async () => {
  const { id, seen, release } = await midAnswer({ text: 'One two three four', delayMs: 100 });
  // The first subscriber may have joined too late to get the text in pieces.
  const had = seen.slice(0, -1);
  const rest = await there.events(id, { after: had.at(-1).cursor, isLast: isText });
  expect(textOf([...had, ...rest])).toBe('One two three four');
  release();
  expect(textOf(await there.events(id, { after: rest.at(-1).cursor }))).toBe('');
});

test('a conversation is followed by cursor too, into the text in flight and its next turn', async () => {
  const { id, seen, release } = await midAnswer({ text: 'First.' }, { text: 'Second.' });
  const { conversationId } = await here.run(id);
  const results = there.client.subscribe(
    `subscription ($conversationId: ID!, $after: String) {
      event: conversationEvents(conversationId: $conversationId, after: $after) {
        type: __typename ... on TextDelta { text }
      }
    }`,
    { conversationId, after: seen[0].cursor },
  );
  expect((await results.next()).value.event).toEqual({ type: 'TextDelta', text: 'First.' });
  release();
  await here.ask('And then?', { conversationId });

  const rest = [];
  for await (const { event } of results) {
    rest.push(event);
    if (rest.filter(({ type }) => type === 'RunFinished').length === 2) break;
  }
  expect(textOf(rest)).toBe('Second.');
});

test('closing the socket never stops a run', async () => {
  const first = { text: 'Looking.', toolCalls: [TIME] };
  const { id, release } = await midAnswer(first, { text: 'Noon.' });
  const tab = driverOn(stack);
  const events = tab.follow(id);
  await events.next();
  await Promise.all([tab.client.close(), here.client.close()]);
  release();

  expect(await there.ended(id)).toMatchObject({ status: 'COMPLETED', answer: 'Looking.\n\nNoon.' });
  expect(provider.aborted).toBe(0);
});

test('a client that stops reading is dropped, and its run and other clients go on', async () => {
  const text = 'buzz '.repeat(200_000).trim();
  const { id, release } = await midAnswer(
    { text: 'Looking.', toolCalls: [TIME] },
    { text, pieces: 20 },
  );

  const socket = new WebSocket(
    `${impatient.url.replace('http', 'ws')}/graphql`,
    'graphql-transport-ws',
  );
  const say = (message) => socket.send(JSON.stringify(message));
  const subscribed = new Set();
  socket.on('error', () => undefined);
  await once(socket, 'open');
  say({ type: 'connection_init', payload: { authorization: `Bearer ${stack.token}` } });
  await once(socket, 'message');
  socket.on('message', (data) => subscribed.add(JSON.parse(data).id));
  // Together they get more than the operating system buffers.
  const query = `subscription { runEvents(runId: "${id}") { ... on TextDelta { text } } }`;
  for (let each = 0; each < 40; each++)
    say({ type: 'subscribe', id: `${each}`, payload: { query } });
  await until(() => subscribed.size === 40);
  socket.pause();
  release();

  expect(textOf(await there.events(id))).toBe(`Looking.\n\n${text}`);
  // A socket that does not read learns of its end by writing.
  await until(() => socket.readyState !== WebSocket.OPEN || socket.pong());
  expect(textOf(await driverOn(impatient).events(id))).toBe(`Looking.\n\n${text}`);
});
