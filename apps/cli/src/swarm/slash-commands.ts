import { WaggleError } from '@waggle/contracts';
import { SetSwarmModeDocument } from '../generated/graphql.js';
import { print, progress } from '../output.js';
import type { SlashCommand } from '../talk/slash-commands.js';
import type { Talk } from '../talk/talk.js';
import { describeTree, describeUnread, swarmOf } from './describe.js';

const MODES = ['STAR', 'MESH', 'OFF'] as const;

async function setMode(talk: Talk, typed: string): Promise<void> {
  const mode = MODES.find((each) => each === typed.toUpperCase());
  if (!mode) throw new WaggleError('BAD_USER_INPUT', 'Use /swarm star, /swarm mesh or /swarm off.');
  const { conversationId, session } = talk;
  if (conversationId) await session.api.request(SetSwarmModeDocument, { conversationId, mode });
  talk.swarm = conversationId ? undefined : mode;
}

export const SWARM_COMMANDS: SlashCommand[] = [
  {
    name: 'swarm',
    argument: '[MODE]',
    help: 'show or set how the agent delegates: star, mesh or off',
    async run({ talk }, typed) {
      if (typed) await setMode(talk, typed);
      const { conversationId: id, session } = talk;
      const mode = talk.swarm ?? (id ? (await swarmOf(session.api, id)).swarm : 'OFF');
      progress(`Swarm: ${mode.toLowerCase()}.`);
    },
  },
  {
    name: 'tree',
    help: 'list the sub-agents, and what they have sent since the last answer',
    async run(chat) {
      const swarm = await swarmOf(chat.talk.session.api, (await chat.latestRun()).conversationId);
      print([describeTree(swarm), describeUnread(swarm)].filter(Boolean).join('\n\n'));
    },
  },
  {
    name: 'wait',
    help: 'follow the sub-agents that are still at work, and decide on their calls',
    async run(chat) {
      if (await chat.waitForAgents()) progress('No sub-agent is at work.');
    },
  },
];
