import { carrySources, type Conduct } from '@waggle/agent';
import { evaluate } from './evaluate.js';
import { classify } from './intent.js';
import { awaitReview, plan } from './plan.js';
import { check, write } from './report.js';
import { begin } from './resume.js';
import { work } from './steps.js';

/** The next step follows from the journalled phase, and each model's answer is asked for once. */
export const research: Conduct = async (agent, kit) => {
  const { refusal } = kit.authority;
  if (refusal) return { status: 'FAILED', error: refusal };
  await carrySources(agent);

  switch (agent.progress.research?.phase) {
    case undefined:
      return begin(agent, kit);
    case 'CLASSIFYING':
      return classify(agent);
    case 'PLANNING':
      return plan(agent, kit);
    case 'REVIEWING':
      return awaitReview(agent);
    case 'WORKING':
      return work(agent, kit);
    case 'EVALUATING':
      return evaluate(agent, kit);
    case 'WRITING':
      return write(agent);
    case 'CHECKING':
      return check(agent, kit);
    case 'ASKED_BACK':
    case 'DONE':
      throw new Error('Research that has ended takes no further step.');
  }
};
