import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Select } from '../design/form.js';
import { chooseLanguage, LANGUAGES } from '../i18n/language.js';
import { Page } from '../shell/page.js';
import { ApiTokens } from './api-tokens.js';
import { applyTheme, storedTheme, THEMES } from './theme.js';

export default function SettingsPage() {
  const { t, i18n } = useTranslation();
  const [theme, setTheme] = useState(storedTheme);
  return (
    <Page title={t('settings.title')}>
      <Section title={t('settings.appearance')} about={t('settings.appearanceAbout')}>
        <div className="card divide-y *:flex *:items-center *:justify-between *:px-4 *:py-3">
          <div>
            {t('settings.language')}
            <Select
              label={t('settings.language')}
              value={i18n.language}
              options={LANGUAGES}
              onChange={chooseLanguage}
            />
          </div>
          <div>
            {t('settings.theme')}
            <Select
              label={t('settings.theme')}
              value={theme}
              options={THEMES.map((value) => ({ value, label: t(`settings.themes.${value}`) }))}
              onChange={(chosen) => {
                applyTheme(chosen);
                setTheme(chosen);
              }}
            />
          </div>
        </div>
      </Section>
      <Section title={t('tokens.title')} about={t('tokens.about')}>
        <ApiTokens />
      </Section>
    </Page>
  );
}

function Section(props: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="mb-6">
      <h2 className="text-base font-semibold">{props.title}</h2>
      <p className="mb-4 text-muted">{props.about}</p>
      {props.children}
    </section>
  );
}
