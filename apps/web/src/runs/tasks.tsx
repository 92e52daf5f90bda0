import { useTranslation } from 'react-i18next';
import { Disclosure } from '../design/disclosure.js';
import type { TaskFragment } from '../generated/graphql.js';
import type { RunState } from './run-state.js';
import { StatusBadge } from './status-badge.js';
import { Steps } from './steps.js';
import { TaskResult } from './task-result.js';

export function Tasks({ tasks, state }: { tasks: TaskFragment[]; state?: RunState }) {
  const { t } = useTranslation();
  if (tasks.length === 0) return null;
  return (
    <ol aria-label={t('tasks.title')} className="card divide-y print:hidden">
      {tasks.map((task, index) => (
        <li key={index} className="flex flex-col gap-1 px-4 py-3">
          <div className="flex items-center gap-2">
            <span className="truncate font-medium">{task.name}</span>
            <span className="flex-1 truncate text-xs text-muted">
              {task.needs.length > 0 && t('tasks.needs', { names: task.needs.join(', ') })}
            </span>
            <StatusBadge status={task.status} />
          </div>
          <p className="line-clamp-3 text-muted">{task.goal}</p>
          {task.error && <p className="text-bad">{task.error}</p>}
          <div className="flex flex-wrap gap-x-4 gap-y-1 *:data-[state=open]:w-full">
            {task.result != null && (
              <Disclosure summary={t('tasks.result')}>
                <TaskResult result={task.result} />
              </Disclosure>
            )}
            {task.runId && (
              <Disclosure summary={t('steps.title')}>
                <Steps runId={task.runId} state={state} />
              </Disclosure>
            )}
          </div>
        </li>
      ))}
    </ol>
  );
}
