import type { ModelRequest } from '../../model.js';
import { decide, type Decision } from '../decide.js';
import { Turn } from '../turn.js';
import { inMesh, inStar, wholeTask } from './fan-out.js';
import { doTask, readTask } from './reading-task.js';
import { viewOf, type SwarmView } from './swarm-view.js';

/** Only an order at the start counts: "研究经费是多少" asks about research, and not for it. */
const RESEARCH = [
  /^\s*(?:(?:please|(?:can|could|would) you)\s+){0,2}(?:do (?:some |a )?)?(?:deep )?research(?: on| into| about)?[\s:,]+(?<topic>\S.*)/is,
  /^\s*(?:(?:请?帮我|请|深入)+(?:研究|调研)(?:一下)?[\s：:，,]*|(?:研究|调研)(?:一下|[\s：:，,])+)(?<topic>\S.*)/s,
];

function draft(turn: Turn, view: SwarmView): string | undefined {
  const offers = (tool: string) => view.request.tools.some(({ name }) => name === tool);
  const own = readTask(turn.question);
  if (own) return doTask(turn, own);

  const question = RESEARCH.map((order) => order.exec(turn.question)?.groups?.topic).find(Boolean);
  if (question) turn.ask('deep_research', { question: question.trim() });
  if (turn.wanted.length > 0 || !(offers('spawn_subagent') || offers('agent_spawn')))
    return undefined;

  const task = wholeTask(turn);
  if (!task || turn.wanted.length > 0) return undefined;
  return offers('agent_spawn') ? inMesh(turn, task, view) : inStar(turn, task);
}

/** Hands research over, shares several files out in a swarm, and decides all else alone. */
export function decideOrDelegate(request: ModelRequest): Decision {
  const view = viewOf(request);
  const turn = new Turn(view.request);
  const answer = draft(turn, view);
  if (turn.wanted.length === 0) return answer ? { answer } : decide(view.request);
  return { calls: [...new Map(turn.wanted.map((call) => [JSON.stringify(call), call])).values()] };
}
