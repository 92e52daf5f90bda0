import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { codeOf } from '../api/errors.js';
import { Button } from '../design/button.js';
import { Awaiting } from '../design/states.js';
import { Entrance } from './entrance.js';

/** Stands in for a page while the code of its link is looked up, and if that is no good. */
export function LinkCheck({ query, dead }: ComponentProps<typeof Awaiting> & { dead: string }) {
  const { t } = useTranslation();
  if (codeOf(query.error) !== 'NOT_FOUND') {
    return (
      <Entrance title="Waggle">
        <Awaiting query={query} />
      </Entrance>
    );
  }
  return (
    <Entrance title={t('account.deadLink')} about={dead}>
      <Button asChild>
        <Link to="/">{t('account.open')}</Link>
      </Button>
    </Entrance>
  );
}
