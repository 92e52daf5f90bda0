import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import { mutate, refresh } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Code } from '../design/code.js';
import { Field, Form } from '../design/form.js';
import { ErrorNotice } from '../design/notice.js';
import { Section } from '../design/section.js';
import {
  SendMessageDocument,
  TrySkillDocument,
  type SkillFragment,
  type TrySkillMutation,
} from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { readFields, SchemaFields, type ObjectSchema } from './schema-fields.js';

/** A script needs no model. Every other kind of skill shows what it does only in a run. */
export function TrySkill({ skill }: { skill: SkillFragment }) {
  const { t } = useTranslation();
  const isDirect = useSession().workspace.role === 'ADMIN' && skill.mode === 'DETERMINISTIC';
  return (
    <Section title={t('skills.try')} about={t(isDirect ? 'skills.tryDirect' : 'skills.tryInRun')}>
      {isDirect ? <Direct skill={skill} /> : <InConversation name={skill.name} />}
    </Section>
  );
}

function Direct({ skill: { name, takesMessage, parameters } }: { skill: SkillFragment }) {
  const { t } = useTranslation();
  const workspaceId = useSession().workspace.id;
  const [trial, setTrial] = useState<TrySkillMutation['trySkill']>();
  const schema = parameters as ObjectSchema;

  const run = useAction(async (form: FormData) => {
    setTrial(undefined);
    const input = takesMessage ? { message: form.get('message') } : readFields(schema, form);
    setTrial((await mutate(TrySkillDocument, { workspaceId, name, input })).trySkill);
  });

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        run.run(new FormData(event.currentTarget));
      }}
    >
      {takesMessage ? (
        <Field name="message" required label={t('skills.message')} />
      ) : (
        <SchemaFields schema={schema} />
      )}
      <Button type="submit" className="self-start" disabled={run.busy}>
        {t('skills.run')}
      </Button>
      <ErrorNotice error={run.error} />
      {trial && (
        <div role="status" className="flex flex-col gap-2">
          <p>
            <Badge tone={trial.ok ? 'good' : 'bad'}>
              {t(trial.ok ? 'skills.worked' : 'skills.failed', { ms: trial.durationMs })}
            </Badge>
          </p>
          <p className="wrap-anywhere whitespace-pre-wrap text-muted">{trial.text}</p>
          {trial.output && <Code bad={!trial.ok}>{trial.output}</Code>}
        </div>
      )}
    </form>
  );
}

function InConversation({ name }: { name: string }) {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const navigate = useNavigate();

  async function send(message: string) {
    const input = { workspaceId: workspace.id, text: t('skills.request', { name, message }) };
    const { sendMessage } = await mutate(SendMessageDocument, { input });
    refresh('Conversations');
    await navigate(paths.conversation(sendMessage.conversationId));
  }

  return (
    <Form submitLabel={t('skills.start')} onSubmit={(field) => send(field('message'))}>
      <Field name="message" required label={t('skills.message')} />
    </Form>
  );
}
