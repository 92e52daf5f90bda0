import { ROOT_AGENT, type Envelope, type MailType } from '@waggle/contracts';
import { inMesh, type AgentTree } from '@waggle/runs';
import { z } from 'zod';
import type { AgentRun } from '../../agent-run.js';
import { citedIn } from '../../context/carry.js';
import { changeAgents, refuse, swarmTool } from '../delegation.js';
import { resolvePath } from './paths.js';

const LISTED_PATHS = 30;

export function envelopeFrom(
  { owned, state, progress }: AgentRun,
  type: MailType,
  recipient: string,
  payload: string,
): Envelope {
  if (!payload.trim()) refuse('The message is blank. Say what the agent should know or do.');
  const cites = citedIn(payload, state.current);
  return {
    ...{ type, sender: owned.run.agent, recipient, payload },
    cites: cites.length > 0 ? cites : undefined,
    grants: type === 'NEW_TASK' ? progress.queued.warrant.grants : undefined,
  };
}

export function unknownTarget(tree: AgentTree, path: string): never {
  const known = [
    ROOT_AGENT,
    ...tree.agents
      .filter(inMesh)
      .map((agent) => agent.path)
      .sort(),
  ];
  refuse(`There is no agent ${path}. Choose one of ${known.slice(0, LISTED_PATHS).join(', ')}.`);
}

export async function admit({ progress }: AgentRun, tree: AgentTree, path: string): Promise<void> {
  const slots = progress.queued.swarm?.slots ?? 0;
  if (await tree.admit(path, slots)) return;
  refuse(
    `There is no slot for ${path}: all ${slots} are held by agents with work or unread mail. Call agent_wait until one has finished and try again, or give the work to an agent in agent_list.`,
  );
}

function mailTool(name: string, description: string, type: 'MESSAGE' | 'NEW_TASK') {
  return swarmTool({
    name,
    description,
    input: z.strictObject({ target: z.string(), message: z.string() }),

    advance({ target, message }, agent, call) {
      const path = resolvePath(agent.owned.run.agent, target);
      const envelope = envelopeFrom(agent, type, path, message);
      if (type === 'NEW_TASK' && path === ROOT_AGENT) {
        refuse('The root takes tasks only from the person. Use agent_send_message.');
      }
      return changeAgents(agent, call, async (tree) => {
        const recipient = tree.find(path);
        if (!recipient && path !== ROOT_AGENT) unknownTarget(tree, path);
        const unread = recipient?.pendingMail ?? (await tree.mailbox(path).size());
        const startsTurn = type === 'NEW_TASK' && !tree.runOf(path);
        if (unread >= agent.services.settings.WAGGLE_MAILBOX_SIZE && !startsTurn) {
          refuse(
            `The mailbox of ${path} is full, with ${unread} unread. Send this once it has read them.`,
          );
        }
        if (recipient && !recipient.resident) await admit(agent, tree, path);
        await tree.post(envelope, agent.owned.run);
        return '';
      });
    },
  });
}

export const sendMessage = mailTool(
  'agent_send_message',
  'Send an agent a message, which it reads before its next step. It does not wake an idle one. target is a path from /root, or below your own.',
  'MESSAGE',
);

export const followupTask = mailTool(
  'agent_followup_task',
  'Give an agent other than the root a further task. An idle one starts a turn, and a busy one reads it before its next step.',
  'NEW_TASK',
);
