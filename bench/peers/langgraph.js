// LangGraph.js at its cheapest durable setting, behind a bare HTTP server. The benchmark forks it.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { tool } from '@langchain/core/tools';
import { MessagesDeltaValue, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';

const { DATABASE_URL, OPENAI_BASE_URL, WAGGLE_MODEL, WAGGLE_MAX_STEPS } = process.env;
const INSTRUCTIONS = { role: 'system', content: 'Answer the user, with tools where they help.' };

const clock = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short' });
const currentTime = tool(() => `${new Date().toISOString()} (${clock.format()})`, {
  name: 'current_time',
  description: 'Get the current date and time.',
  schema: z.object({}),
});

async function buildAgent() {
  const checkpointer = PostgresSaver.fromConnString(DATABASE_URL);
  await checkpointer.setup();
  const model = new ChatOpenAI({
    model: WAGGLE_MODEL,
    maxRetries: 0,
    configuration: { baseURL: OPENAI_BASE_URL },
  }).bindTools([currentTime]);

  async function think(state) {
    const reply = await model.invoke([INSTRUCTIONS, ...state.messages]);
    return { messages: [reply] };
  }

  const graph = new StateGraph(new StateSchema({ messages: MessagesDeltaValue }));
  graph.addNode('think', think).addNode('tools', new ToolNode([currentTime]));
  graph.addEdge(START, 'think').addEdge('tools', 'think');
  graph.addConditionalEdges('think', toolsCondition);
  return graph.compile({ checkpointer });
}

const agent = await buildAgent();

async function* answer(question) {
  const messages = await agent.stream(
    { messages: [{ role: 'user', content: question }] },
    {
      streamMode: 'messages',
      configurable: { thread_id: randomUUID() },
      recursionLimit: 2 * Number(WAGGLE_MAX_STEPS),
    },
  );
  for await (const [{ type, status, content }] of messages) {
    if (type === 'tool') yield { type: 'tool', ok: status === 'success', summary: content };
    else if (content) yield { type: 'text', text: content };
  }
}

async function respond(request, response) {
  const send = (sight) => response.write(`data: ${JSON.stringify(sight)}\n\n`);
  response.setHeader('content-type', 'text/event-stream');
  try {
    for await (const sight of answer(await text(request))) send(sight);
    send({ type: 'end' });
  } catch (error) {
    send({ type: 'end', error: String(error) });
  }
  response.end();
}

const server = createServer({ keepAliveTimeout: 75_000 }, respond);
server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () => {
  process.send(`http://127.0.0.1:${server.address().port}`);
});
process.on('disconnect', () => process.exit());
