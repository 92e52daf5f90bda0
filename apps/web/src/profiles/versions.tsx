import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { FRESH, mutate, refresh } from '../api/client.js';
import { Badge } from '../design/badge.js';
import { ConfirmButton } from '../design/confirm-button.js';
import { CopyButton } from '../design/copy-button.js';
import { Diff } from '../design/diff.js';
import { Select } from '../design/form.js';
import { Notice } from '../design/notice.js';
import { Awaiting, LoadMore } from '../design/states.js';
import { Table } from '../design/table.js';
import {
  ProfileDiffDocument,
  ProfileVersionsDocument,
  RestoreProfileVersionDocument,
  type ProfileFragment,
} from '../generated/graphql.js';
import { formatTime } from '../i18n/format.js';
import type { ProfileValues } from './content.js';

const DRAFT = 'draft';

export function Versions({ profile }: { profile: ProfileFragment }) {
  const { t } = useTranslation();
  const { id, latest, draft, archived } = profile;
  const query = useQuery(ProfileVersionsDocument, { variables: { id }, ...FRESH });
  const page = query.data?.profile.versions;
  if (!page) return <Awaiting query={query} />;

  async function restore(number: number) {
    await mutate(RestoreProfileVersionDocument, { id, number });
    refresh('ProfileVersions', 'ProfileDiff');
  }

  return (
    <>
      <Table
        label={t('profiles.versions')}
        rows={page.items.map((version) => ({ ...version, id: String(version.number) }))}
        empty={t('profiles.noVersions')}
        columns={[
          {
            heading: t('profiles.number'),
            cell: ({ number }) => (
              <div className="flex items-center gap-2">
                {t('profiles.version', { number })}
                {number === latest?.number && !archived && (
                  <Badge tone="good">{t('profiles.inUse')}</Badge>
                )}
              </div>
            ),
          },
          { heading: t('profiles.published'), cell: ({ publishedAt }) => formatTime(publishedAt) },
          {
            heading: t('profiles.fingerprint'),
            cell: ({ fingerprint }) => (
              <div className="flex items-center gap-1">
                <code title={fingerprint} className="w-[16ch] truncate text-xs">
                  {fingerprint}
                </code>
                <CopyButton text={fingerprint} />
              </div>
            ),
          },
        ]}
        actions={({ number, fingerprint }) =>
          draft &&
          !archived &&
          fingerprint !== latest?.fingerprint && (
            <ConfirmButton
              label={t('profiles.restore')}
              about={t('profiles.restoreAbout', { number })}
              onConfirm={() => restore(number)}
            />
          )
        }
      />
      <LoadMore next={page.next} query={query} />
      {latest && (latest.number > 1 || draft?.unpublished) && (
        <Comparison id={id} last={latest.number} withDraft={draft?.unpublished ?? false} />
      )}
    </>
  );
}

/** At first the latest change: up to the draft where that differs, else up to the last version. */
function Comparison({ id, last, withDraft }: { id: string; last: number; withDraft: boolean }) {
  const { t } = useTranslation();
  const [search, setSearch] = useSearchParams();
  const from = search.get('from') ?? String(withDraft ? last : last - 1);
  const to = search.get('to') ?? (withDraft ? DRAFT : String(last));
  const variables = { id, from: Number(from), to: to === DRAFT ? null : Number(to) };
  const query = useQuery(ProfileDiffDocument, { variables, fetchPolicy: 'no-cache' });
  const versions = Array.from({ length: last }, (_, index) => ({
    value: String(last - index),
    label: t('profiles.version', { number: last - index }),
  }));
  const drafts = withDraft || to === DRAFT ? [{ value: DRAFT, label: t('profiles.draft') }] : [];

  return (
    <section className="mt-4 flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="mr-auto text-base font-semibold max-sm:w-full">{t('profiles.changes')}</h3>
        <Select
          label={t('profiles.from')}
          value={from}
          options={versions}
          onChange={(from) => setSearch({ from, to }, { replace: true })}
        />
        →
        <Select
          label={t('profiles.to')}
          value={to}
          options={[...drafts, ...versions]}
          onChange={(to) => setSearch({ from, to }, { replace: true })}
        />
      </div>
      {!query.data && <Awaiting query={query} />}
      {query.data?.profileDiff.length === 0 && <Notice>{t('profiles.same')}</Notice>}
      {query.data?.profileDiff.map(({ field, patch }) => (
        <figure key={field}>
          <figcaption className="mb-1 font-medium">
            {t(`profiles.fields.${field as Exclude<keyof ProfileValues, 'allSkills'>}`)}
          </figcaption>
          <Diff text={patch} />
        </figure>
      ))}
    </section>
  );
}
