import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Entries } from '../audit/entries.js';
import { Disclosure } from '../design/disclosure.js';
import { Select } from '../design/form.js';
import { Section } from '../design/section.js';
import { chooseLanguage, LANGUAGES } from '../i18n/language.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { ApiTokens } from './api-tokens.js';
import { ChangePassword } from './change-password.js';
import { SignIns } from './sign-ins.js';
import { applyTheme, storedTheme, THEMES } from './theme.js';

export default function SettingsPage() {
  const { t } = useTranslation();
  const { viewer } = useSession();
  return (
    <Page title={t('settings.title')}>
      <AccountSettings username={viewer.username} />
    </Page>
  );
}

/** It is also shown outside any workspace, where `useSession` does not work. */
export function AccountSettings({ username }: { username: string }) {
  const { t, i18n } = useTranslation();
  const [theme, setTheme] = useState(storedTheme);
  return (
    <>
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
      <Section title={t('password.title')} about={t('password.about')}>
        <ChangePassword username={username} />
      </Section>
      <Section title={t('signIns.title')} about={t('signIns.about')}>
        <SignIns />
        <Disclosure summary={t('signIns.history')} className="mt-3">
          <Entries filter={{ person: username }} />
        </Disclosure>
      </Section>
      <Section title={t('tokens.title')} about={t('tokens.about')}>
        <ApiTokens />
      </Section>
    </>
  );
}
