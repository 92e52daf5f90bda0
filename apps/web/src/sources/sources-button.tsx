import { BookOpen } from 'lucide-react';
import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../design/button.js';
import { SourcesContext } from './context.js';

export function SourcesButton() {
  const { t } = useTranslation();
  const { sources, open } = use(SourcesContext);
  if (sources.length === 0) return null;
  return (
    <Button look="quiet" onClick={() => open()}>
      <BookOpen /> {t('sources.title')}
    </Button>
  );
}
