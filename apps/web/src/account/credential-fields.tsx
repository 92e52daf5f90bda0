import { useTranslation } from 'react-i18next';
import { Field } from '../design/form.js';

export function credentialsOf(field: (name: string) => string) {
  return { username: field('username'), password: field('password') };
}

export function NewPasswordField({ label, autoFocus }: { label: string; autoFocus?: boolean }) {
  const { t } = useTranslation();
  return (
    <Field
      name="password"
      type="password"
      label={label}
      hint={t('account.passwordHint')}
      autoComplete="new-password"
      autoFocus={autoFocus}
      required
    />
  );
}

/** Read them with `credentialsOf`. */
export function CredentialFields({ newAccount }: { newAccount?: boolean }) {
  const { t } = useTranslation();
  const label = t('account.password');
  return (
    <>
      <Field
        name="username"
        label={t('account.username')}
        autoComplete="username"
        autoCapitalize="none"
        autoFocus
        required
      />
      {newAccount ? (
        <NewPasswordField label={label} />
      ) : (
        <Field
          name="password"
          type="password"
          label={label}
          autoComplete="current-password"
          required
        />
      )}
    </>
  );
}
