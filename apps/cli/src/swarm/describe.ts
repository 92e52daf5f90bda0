import { hasEnded, ROOT_AGENT } from '@waggle/contracts';
import type { Api } from '../api/api.js';
import {
  SwarmDocument,
  type PrintedEnvelopeFragment as Envelope,
  type SwarmQuery,
} from '../generated/graphql.js';
import { describeUsage } from '../runs/describe.js';
import { inWords, oneLine, quoted } from '../terminal/text.js';

const PAYLOAD_CHARS = 120;
const NAMED_AGENTS = 8;

export type Swarm = SwarmQuery['conversation'];

export async function swarmOf(api: Api, id: string, signal?: AbortSignal): Promise<Swarm> {
  return (await api.request(SwarmDocument, { id }, signal)).conversation;
}

/** Each agent that has an unfinished turn, with that turn's id. */
export function atWork({ subAgents }: Swarm) {
  return subAgents.flatMap(({ path, rootId, turns }) =>
    turns.filter(({ status }) => !hasEnded(status)).map(({ id }) => ({ id, path, rootId })),
  );
}

function address({ type, sender, recipient }: Envelope): string {
  return `${type} ${sender} → ${recipient}`;
}

export function describeEnvelope(envelope: Envelope): string {
  return `${address(envelope)}: ${oneLine(envelope.payload, PAYLOAD_CHARS)}`;
}

/** Empty if none is. */
export function describeAtWork(swarm: Swarm): string {
  const paths = atWork(swarm).map(({ path }) => path);
  if (paths.length === 0) return '';
  const more = paths.length > NAMED_AGENTS ? ` and ${paths.length - NAMED_AGENTS} more` : '';
  return `Still at work: ${paths.slice(0, NAMED_AGENTS).join(', ')}${more}.`;
}

/** What came while the root was idle, in full. Empty if nothing did. */
export function describeUnread({ unreadMail }: Swarm): string {
  const mail = unreadMail.filter(({ recipient }) => recipient === ROOT_AGENT);
  if (mail.length === 0) return '';
  return [
    'Arrived after the answer. The main agent reads this with your next message:',
    ...mail.map((envelope) => `${address(envelope)}\n${quoted(envelope.payload)}`),
  ].join('\n');
}

export function describeTree({ subAgents }: Swarm): string {
  const lines = subAgents.map(({ path, turns, usage, unreadMail }) => {
    const { id = '', status = 'QUEUED' } = turns.at(-1) ?? {};
    const facts = [inWords(status), describeUsage(usage), unreadMail && `${unreadMail} unread`];
    return `${path}: ${facts.filter(Boolean).join(', ')} (run ${id})`;
  });
  return lines.join('\n') || 'This conversation has no sub-agents.';
}
