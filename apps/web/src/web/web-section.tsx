import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { Field, Form } from '../design/form.js';
import { Section } from '../design/section.js';
import { Awaiting } from '../design/states.js';
import { AllowHostDocument, DisallowHostDocument, WebSetupDocument } from '../generated/graphql.js';
import { EXACT_TEXT } from '../providers/model-fields.js';
import { change } from './change.js';
import { EngineRow } from './engine-row.js';

export default function WebSection() {
  const { t } = useTranslation();
  const query = useQuery(WebSetupDocument, FRESH);
  if (!query.data) return <Awaiting query={query} />;

  const { searchEngines, allowedHosts } = query.data;
  return (
    <>
      <Section title={t('web.engines')} about={t('web.enginesAbout')}>
        <div className="card divide-y">
          {searchEngines.map((engine) => (
            <EngineRow key={engine.kind} engine={engine} />
          ))}
        </div>
      </Section>
      <Section title={t('web.hosts')} about={t('web.hostsAbout')}>
        <ul className="card mb-4 divide-y empty:hidden">
          {allowedHosts.map(({ host, fromEnvironment }) => (
            <li
              key={`${host} ${fromEnvironment}`}
              className="flex min-h-12 flex-wrap items-center justify-between gap-2 px-4 py-1"
            >
              <span className="min-w-0 break-all">{host}</span>
              {fromEnvironment ? (
                <Badge>{t('providers.fromEnvironment')}</Badge>
              ) : (
                <ConfirmButton
                  label={t('providers.remove')}
                  about={t('web.disallowAbout', { host })}
                  onConfirm={() => change(DisallowHostDocument, { host })}
                />
              )}
            </li>
          ))}
        </ul>
        <div className="max-w-md">
          <Form
            submitLabel={t('web.allow')}
            onSubmit={(field) => change(AllowHostDocument, { host: field('host') })}
          >
            <Field
              name="host"
              label={t('web.host')}
              hint={t('web.hostHint')}
              required
              {...EXACT_TEXT}
            />
          </Form>
        </div>
      </Section>
    </>
  );
}
