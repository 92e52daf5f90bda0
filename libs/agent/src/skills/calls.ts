import {
  APPROVAL_REASON,
  checkArguments,
  readArguments,
  SKILL_TOOL,
  WaggleError,
  type SkillMessage,
} from '@waggle/contracts';
import type { AgentRun } from '../agent-run.js';
import { liveEntries } from '../context/live-entries.js';
import { STEP_CONTEXT } from '../prompts.js';
import type { Call, Entry } from '../state/state.js';
import { SkillUse, useSkill } from './finder.js';
import type { SkillShelf, WorkingSkill } from './shelf.js';

/** Of each earlier message. */
const HISTORY_CHARS = 4000;

export function unlessMalformed<Read>(read: () => Read): Read | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof WaggleError) return undefined;
    throw error;
  }
}

function unwrapped(call: Call): Call {
  if (call.tool !== useSkill.name) return call;
  const use = unlessMalformed(() =>
    checkArguments(useSkill, SkillUse, readArguments(useSkill, call.arguments)),
  );
  if (!use) return call;
  return { ...call, tool: SKILL_TOOL + use.name, arguments: JSON.stringify(use.input ?? {}) };
}

/** The tool that a call is meant for, also through `use_skill`. */
export function toolCalled(call: Call): string {
  return unwrapped(call).tool;
}

function spoken(entry: Entry): NonNullable<SkillMessage['history']> {
  if (entry.kind === 'said') return entry.aside ? [] : [{ role: 'user', content: entry.text }];
  const isAnswer = entry.calls.length === 0 && entry.reply.text;
  return isAnswer ? [{ role: 'assistant', content: entry.reply.text }] : [];
}

/** As of the step that made the call, so that later steering cannot change what was approved. */
function messageFor({ state, progress, services }: AgentRun, skill: WorkingSkill): SkillMessage {
  const entries = liveEntries(state).map(({ entry }) => entry);
  const step = entries.findLastIndex((entry) => entry === progress.lastStep);
  const talk = (step < 0 ? entries : entries.slice(0, step)).flatMap(spoken);
  const last = talk.findLastIndex(({ role }) => role === 'user');
  const said = talk[last]?.content ?? '';
  const [message = ''] = progress.queued.parentId ? said.split(`\n\n${STEP_CONTEXT}:`) : [said];
  // No tool takes a history, and an approver would be shown it.
  if (skill.mode === 'builtin_tool') return { message };
  const history = talk
    .slice(Math.max(last - services.settings.WAGGLE_SKILL_HISTORY, 0), Math.max(last, 0))
    .map(({ role, content }) => ({
      role,
      content: content.slice(0, HISTORY_CHARS).toWellFormed(),
    }));
  return { message, history };
}

/** A call as the tool-runner and an approver get it: of the skill's own tool, with its real input. */
export function resolveSkillCall(agent: AgentRun, skills: SkillShelf, made: Call): Call {
  const call = unwrapped(made);
  const skill = skills.withTool(call.tool);
  if (!skill?.takesMessage) return call;
  const written = unlessMalformed(() => readArguments(skill.tool, call.arguments)) ?? {};
  // Its parameters are only the fields that take rows, which a message cannot fill.
  const open = [...Object.keys(skill.tool.parameters.properties ?? {}), APPROVAL_REASON];
  const kept = Object.fromEntries(open.map((name) => [name, written[name]]));
  const given = { ...messageFor(agent, skill), ...kept };
  return { ...call, arguments: JSON.stringify(given) };
}
