import { clsx } from 'clsx';
import { ClipboardCheck, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { cancelRun } from '../composer/send.js';
import { Button, IconButton } from '../design/button.js';
import { AnyOf } from '../design/choices.js';
import { CONTROL } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import {
  ReviewPlanDocument,
  type PlannedStepFragment as Step,
  type PlanReviewFragment,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';

function newStep(steps: Step[]): Step {
  let number = steps.length + 1;
  while (steps.some(({ id }) => id === `step_${number}`)) number++;
  return { id: `step_${number}`, question: '', tools: [], needs: [] };
}

function without(steps: Step[], gone: string): Step[] {
  return steps
    .filter(({ id }) => id !== gone)
    .map((step) => ({ ...step, needs: step.needs.filter((need) => need !== gone) }));
}

/** The server says what is wrong with a plan, so that its rules stand in one place. */
export function PlanReview(props: {
  runId: string;
  review: PlanReviewFragment;
  planNote?: string | null;
}) {
  const { runId, review, planNote } = props;
  const { t } = useTranslation();
  const [steps, setSteps] = useState(review.steps);
  const [settled, setSettled] = useState(false);
  const settle = useAction(async (start: boolean) => {
    const given = steps.map(({ id, question, tools, needs }) => ({ id, question, tools, needs }));
    await (start ? mutate(ReviewPlanDocument, { runId, steps: given }) : cancelRun(runId));
    setSettled(true);
  });
  if (settled) return null;

  return (
    <section className="card overflow-hidden border-accent">
      <h3 className="flex items-center gap-2 bg-accent-soft px-4 py-2.5 font-medium text-accent-ink">
        <ClipboardCheck /> {t('planReview.title')}
      </h3>
      <form
        className="divide-y *:p-4"
        onSubmit={(event) => {
          event.preventDefault();
          settle.run(true);
        }}
      >
        <p className="text-muted">
          {t('planReview.about', { time: formatTime(review.expiresAt) })}
        </p>
        {planNote && <p>{t('research.defaultPlan', { reason: planNote })}</p>}
        {steps.map((step) => (
          <StepFields
            key={step.id}
            step={step}
            tools={review.tools}
            others={steps.filter((other) => other !== step)}
            onChange={(changed) => setSteps(steps.map((each) => (each === step ? changed : each)))}
            onRemove={() => setSteps(without(steps, step.id))}
          />
        ))}
        <div className="flex flex-col gap-3">
          <ErrorNotice error={settle.error} />
          <div className="flex flex-wrap gap-2">
            <Button className="mr-auto" onClick={() => setSteps([...steps, newStep(steps)])}>
              <Plus /> {t('planReview.add')}
            </Button>
            <div className="flex gap-2">
              <Button disabled={settle.busy} onClick={() => settle.run(false)}>
                {t('planReview.cancel')}
              </Button>
              <Button type="submit" look="primary" disabled={settle.busy}>
                {t('planReview.start')}
              </Button>
            </div>
          </div>
        </div>
      </form>
    </section>
  );
}

function StepFields(props: {
  step: Step;
  tools: string[];
  others: Step[];
  onChange: (step: Step) => void;
  onRemove: () => void;
}) {
  const { t } = useTranslation();
  const { step, others, onChange } = props;
  const { id } = step;
  return (
    <div role="group" aria-label={t('planReview.step', { id })} className="flex flex-col gap-2">
      <div className="-my-1 flex items-center justify-between gap-2">
        <code className="truncate font-semibold">{id}</code>
        <IconButton icon={Trash2} label={t('planReview.remove', { id })} onClick={props.onRemove} />
      </div>
      <textarea
        aria-label={t('planReview.question')}
        placeholder={t('planReview.question')}
        required
        autoFocus={step.question === ''}
        className={clsx(CONTROL, 'field-sizing-content max-h-48 w-full resize-none py-1.5')}
        value={step.question}
        onChange={({ target }) => onChange({ ...step, question: target.value })}
      />
      <AnyOf
        legend={t('planReview.tools')}
        choices={props.tools.map((value) => ({ value, label: value }))}
        value={step.tools}
        onChange={(tools) => onChange({ ...step, tools })}
      />
      {others.length > 0 && (
        <AnyOf
          legend={t('planReview.needs')}
          choices={others.map((other) => ({
            value: other.id,
            label: other.id,
            about: other.question,
          }))}
          value={step.needs}
          onChange={(needs) => onChange({ ...step, needs })}
        />
      )}
    </div>
  );
}
