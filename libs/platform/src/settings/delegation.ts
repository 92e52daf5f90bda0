import { whole } from './setting.js';

export const delegationSettings = {
  WAGGLE_RESEARCH_STEPS: whole(1, 200)
    .default(12)
    .describe('Steps in a plan of research, and that one round of repair may add.'),
  WAGGLE_RESEARCH_PARALLEL_STEPS: whole(1, 200)
    .default(12)
    .describe('How many steps of one research run at once.'),
  WAGGLE_RESEARCH_REPAIRS: whole(0, 10)
    .default(2)
    .describe('Rounds in which research retries failed steps and adds missing ones.'),
  WAGGLE_MESH_SLOTS: whole(2, 64)
    .default(4)
    .describe('Agents of one mesh that are resident at a time, the root included.'),
  WAGGLE_MESH_DEPTH: whole(1, 32).default(5).describe('Levels of agents below the root of a mesh.'),
  WAGGLE_MAILBOX_SIZE: whole(1, 10_000)
    .default(128)
    .describe('Unread messages and tasks for one agent. Final answers are always delivered.'),
  WAGGLE_STAR_PARALLEL: whole(1, 1000)
    .default(16)
    .describe('Sub-agents of one star that work at once.'),
  WAGGLE_MAX_AGENTS: whole(1, 10_000)
    .default(256)
    .describe('Sub-agents in one conversation, finished ones included.'),
};
