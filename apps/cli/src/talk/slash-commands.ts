import { homedir } from 'node:os';
import { WaggleError } from '@waggle/contracts';
import { print, progress } from '../output.js';
import { RESEARCH_COMMANDS } from '../research/slash-commands.js';
import { cancelRun } from '../runs/control.js';
import { describeSource, describeUsage } from '../runs/describe.js';
import { saveDownloads } from '../runs/downloads.js';
import { printSteps } from '../runs/steps.js';
import { SWARM_COMMANDS } from '../swarm/slash-commands.js';
import { oneLine, quoted } from '../terminal/text.js';
import { agentsOf } from './agents.js';
import type { Chat } from './chat.js';

export interface SlashCommand {
  name: string;
  argument?: string;
  help: string;
  run(chat: Chat, argument: string): Promise<void> | void;
}

const SEARCH_MODES = ['AUTO', 'FORCE', 'OFF'] as const;

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

/** A path as people type it, or as a terminal writes it for a dropped file. */
function pathFrom(typed: string): string {
  const [, , inQuotes] = /^(['"])(.+)\1$/.exec(typed) ?? [];
  return (inQuotes ?? typed.replace(/\\(\W)/g, '$1')).replace(/^~(?=\/)/, homedir);
}

const COMMANDS: SlashCommand[] = [
  {
    name: 'file',
    argument: 'PATH',
    help: 'attach a file to your next message',
    async run({ talk }, path) {
      await talk.attach(pathFrom(path || refuse('Name the file: /file PATH')));
      progress('It goes with your next message.');
    },
  },
  {
    name: 'agent',
    argument: '[NAME]',
    help: 'list your agents, or pick the one that answers from now on',
    async run({ talk }, wanted) {
      if (wanted) return progress(`${(await talk.pick(wanted)).name} answers from now on.`);
      const current = await talk.profileId();
      const lines = (await agentsOf(talk.session)).map(
        ({ profileId, name, description }) =>
          `${profileId === current ? '*' : ' '} ${oneLine(description ? `${name}: ${description}` : name)}`,
      );
      print(lines.join('\n') || 'There is no agent for your jobs.');
    },
  },
  {
    name: 'save',
    argument: '[FOLDER]',
    help: 'save the files that the last turn made',
    async run(chat, folder) {
      await saveDownloads(chat.talk.session.api, await chat.latestRun(), pathFrom(folder || '.'));
    },
  },
  {
    name: 'search',
    argument: '[WHEN]',
    help: 'show or set web search for later messages: auto, force or off',
    run({ talk: { options } }, when) {
      if (when) {
        const mode = SEARCH_MODES.find((each) => each === when.toUpperCase());
        options.search = mode ?? refuse('Use /search auto, /search force or /search off.');
      }
      progress(`Web search: ${(options.search ?? 'AUTO').toLowerCase()}.`);
    },
  },
  ...RESEARCH_COMMANDS,
  ...SWARM_COMMANDS,
  {
    name: 'sources',
    argument: '[N]',
    help: 'list what the last turn read, or print source N',
    async run(chat, argument) {
      const { sources } = await chat.latestRun();
      if (!argument) return print(sources.map(describeSource).join('\n') || 'It read nothing.');
      const wanted = Number(argument.replace(/^\[|\]$/g, ''));
      const source = sources.find(({ number }) => number === wanted);
      if (!source) refuse(`The last turn has no source ${argument}.`);
      print(`${describeSource(source)}\n${quoted(source.text ?? 'Its file has been deleted.')}`);
    },
  },
  {
    name: 'steps',
    help: 'show the steps and usage of the last turn',
    async run(chat) {
      const { id, usage } = await chat.latestRun();
      await printSteps(chat.talk.session.api, id);
      print(`Run ${id}: ${describeUsage(usage)}`);
    },
  },
  {
    name: 'retry',
    help: 'take up a turn that failed, was stopped or waits for a decision',
    run: (chat) => chat.retry(),
  },
  {
    name: 'cancel',
    help: 'cancel a turn that was left waiting, and stop sub-agents',
    async run(chat) {
      const { id } = await chat.latestRun();
      progress(await cancelRun(chat.talk.session.api, id));
    },
  },
  {
    name: 'new',
    help: 'start a new conversation',
    run(chat) {
      chat.startAfresh();
      progress('This is a new conversation.');
    },
  },
  {
    name: 'help',
    help: 'show this list',
    run() {
      for (const { name, argument = '', help } of COMMANDS) {
        print(`${`/${name} ${argument}`.padEnd(18)}${help}`);
      }
      print('Ctrl-C stops an answer. To send a line such as "/new", start it with a space.');
    },
  },
  {
    name: 'exit',
    help: 'leave, as Ctrl-D does',
    run(chat) {
      chat.ended = true;
    },
  },
];

/** Runs a slash command, or sends a message. One that starts with a path like /etc/hosts is sent. */
export async function takeLine(chat: Chat, line: string): Promise<void> {
  const [, name, argument = ''] = /^\/([a-z]+)(?:\s+(.*))?$/is.exec(line) ?? [];
  if (!name) return chat.say(line.trim());
  const command = COMMANDS.find((each) => each.name === name.toLowerCase());
  if (!command) refuse(`There is no command /${name}. /help lists them.`);
  await command.run(chat, argument.trim());
}
