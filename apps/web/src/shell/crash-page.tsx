import { useTranslation } from 'react-i18next';
import { Entrance } from '../account/entrance.js';
import { Button } from '../design/button.js';

/** Also met after an upgrade, when an open tab asks for a script of the release before. */
export function CrashPage() {
  const { t } = useTranslation();
  return (
    <Entrance title={t('errors.crashTitle')} about={t('errors.crashAbout')}>
      <Button look="primary" onClick={() => location.reload()}>
        {t('errors.reload')}
      </Button>
    </Entrance>
  );
}
