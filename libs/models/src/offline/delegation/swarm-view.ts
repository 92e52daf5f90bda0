import { Envelope } from '@waggle/contracts';
import type { Message, ModelRequest } from '../../model.js';
import { parseJson } from '../../provider/json.js';

/** How libs/agent/src/swarm/prompts.ts begins its note, and what else the note tells. */
const NOTE =
  /^You (?:can hand work to sub-agents with spawn_subagent\.|are \/root\S* .*?a mesh of agents)/;
const SLOTS = /The mesh has (\d+) slots/;
const MAIL = 'MAIL ';

/** A request with what Waggle and other agents have said taken apart from what is asked. */
export interface SwarmView {
  /** A task has become a question, and the note and other mail are gone. */
  request: ModelRequest;
  note: string;
  /** For children, beside the root's. */
  slots: number;
  /** The latest final answer of each sender. */
  reports: Map<string, string>;
}

function envelopeIn(text: string): Envelope | undefined {
  if (!text.startsWith(MAIL)) return undefined;
  return Envelope.safeParse(parseJson(text.slice(MAIL.length))).data;
}

export function viewOf(request: ModelRequest): SwarmView {
  const messages: Message[] = [];
  const reports = new Map<string, string>();
  let note = '';
  for (const message of request.messages) {
    const said = message.role === 'user' ? message.text : '';
    const mail = envelopeIn(said);
    if (NOTE.test(said)) note = said;
    else if (!mail) messages.push(message);
    else if (mail.type === 'NEW_TASK') messages.push({ role: 'user', text: mail.payload });
    else if (mail.type === 'FINAL_ANSWER') reports.set(mail.sender, mail.payload);
  }
  const slots = Number(SLOTS.exec(note)?.[1] ?? 2) - 1;
  return { request: { ...request, messages }, note, slots, reports };
}
