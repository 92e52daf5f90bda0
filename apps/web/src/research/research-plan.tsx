import { Telescope } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { Loading } from '../design/states.js';
import type { ResearchFragment, TaskFragment } from '../generated/graphql.js';
import type { RunState } from '../runs/run-state.js';
import { StatusBadge } from '../runs/status-badge.js';
import { Steps } from '../runs/steps.js';
import { TaskResult } from '../runs/task-result.js';

const PlanGraph = lazy(() => import('./plan-graph.js'));

interface Props {
  research: ResearchFragment;
  tasks: TaskFragment[];
  state?: RunState;
  defaultOpen: boolean;
}

/** Until a plan is started, its steps are only those that were proposed. */
function stepsOf({ research: { review }, tasks }: Props): TaskFragment[] {
  if (tasks.length > 0 || !review) return tasks;
  return review.steps.map(({ id: name, question: goal, needs, tools }) => ({
    ...{ name, goal, needs, tools, status: 'PENDING' as const },
    ...{ runId: null, result: null, error: null },
  }));
}

export function ResearchPlan(props: Props) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState<string>();
  const { planNote, missing, repairs, rewritten } = props.research;
  const tasks = stepsOf(props);
  if (tasks.length === 0) return null;

  const done = tasks.filter(({ status }) => status === 'COMPLETED').length;
  const facts = [
    t('research.plan'),
    t('research.done', { done, total: tasks.length }),
    repairs > 0 && t('research.repairs', { count: repairs }),
    rewritten > 0 && t('research.rewritten', { count: rewritten }),
  ];
  const task = tasks.find(({ name }) => name === chosen);
  return (
    <Disclosure
      className="print:hidden"
      defaultOpen={props.defaultOpen}
      summary={
        <>
          <Telescope /> {facts.filter(Boolean).join(' · ')}
        </>
      }
    >
      <div className="flex flex-col gap-2">
        <div role="group" aria-label={t('research.plan')} className="card divide-y overflow-hidden">
          <Suspense fallback={<Loading />}>
            <PlanGraph tasks={tasks} chosen={chosen} onChoose={setChosen} />
          </Suspense>
          <div aria-live="polite" className="flex flex-col gap-2 px-4 py-3">
            {task ? (
              <Findings key={task.name} task={task} state={props.state} />
            ) : (
              <p className="text-muted">{t('research.choose')}</p>
            )}
          </div>
        </div>
        {planNote && <Notice>{t('research.defaultPlan', { reason: planNote })}</Notice>}
        {missing.length > 0 && (
          <Notice>
            <p className="font-medium">{t('research.missing')}</p>
            <ul className="list-disc pl-5">
              {missing.map((gap, index) => (
                <li key={index}>{gap}</li>
              ))}
            </ul>
          </Notice>
        )}
      </div>
    </Disclosure>
  );
}

function Findings({ task, state }: { task: TaskFragment; state?: RunState }) {
  const { t } = useTranslation();
  const { answer } = (task.result ?? {}) as { answer?: string };
  const facts = [
    task.tools?.length ? task.tools.join(', ') : t('research.noTools'),
    task.needs.length > 0 && t('tasks.needs', { names: task.needs.join(', ') }),
  ];
  return (
    <>
      <div className="flex items-start justify-between gap-3">
        <h3 className="min-w-0 font-medium whitespace-pre-wrap">{task.goal}</h3>
        <StatusBadge status={task.status} />
      </div>
      <p className="text-xs text-muted">{facts.filter(Boolean).join(' · ')}</p>
      {task.error && <p className="text-bad">{task.error}</p>}
      {answer && <TaskResult result={answer} />}
      {task.runId && (
        <Disclosure summary={t('steps.title')}>
          {/* A retry keeps finished steps, whose events are in the turn before. */}
          <Steps runId={task.runId} state={state?.agents[task.runId] && state} />
        </Disclosure>
      )}
    </>
  );
}
