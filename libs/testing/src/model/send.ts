import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { chunksOf } from './chunks.js';
import { DIALECTS, errorBody, type DialectName } from './dialects.js';
import type { ChatRequest, MockReply } from './types.js';

const KEEP_ALIVE_MS = 20;

const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;

export function sendWhole(response: ServerResponse, reply: MockReply, dialect: DialectName): void {
  const { status = 200, message = 'The request failed.', code = null, headers, raw } = reply;
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(raw ?? errorBody(dialect, { message, code }));
}

/** `cut` drops the connection, in a way that the caller can tell from a client hanging up. */
export async function sendStream(
  response: ServerResponse,
  reply: MockReply,
  body: ChatRequest,
  dialect: DialectName,
  cut: () => void,
): Promise<void> {
  const { opening, said, rest } = chunksOf(reply, body, dialect);
  const { comment } = DIALECTS[dialect];
  const keepAlive = `: ${comment ?? ''}\n\n`;
  response.writeHead(200, { 'content-type': 'text/event-stream', ...reply.headers });
  response.write((comment === undefined ? '' : keepAlive) + event(opening));

  for (const [at, chunk] of said.entries()) {
    if (at > 0 && reply.delayMs) await sleep(reply.delayMs);
    if (response.destroyed) return;
    response.write(event(chunk));
  }
  await reply.holdAfterText;
  if (response.destroyed) return;

  if (reply.stall) {
    const timer = setInterval(() => response.write(keepAlive), KEEP_ALIVE_MS);
    response.once('close', () => clearInterval(timer));
  } else if (reply.cut === 'cleanly') {
    response.end();
  } else if (reply.cut) {
    response.write(keepAlive, cut);
  } else if (reply.streamError) {
    response.end(event({ error: reply.streamError }));
  } else {
    response.end(`${rest.map(event).join('')}data: [DONE]\n\n`);
  }
}
