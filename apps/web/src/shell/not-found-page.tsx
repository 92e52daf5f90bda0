import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Entrance } from '../account/entrance.js';
import { Button } from '../design/button.js';

export function NotFoundPage() {
  const { t } = useTranslation();
  return (
    <Entrance title={t('errors.notFoundTitle')} about={t('errors.notFoundAbout')}>
      <Button asChild look="primary">
        <Link to="/">{t('errors.goHome')}</Link>
      </Button>
    </Entrance>
  );
}
