import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Intro } from '../admin/intro.js';
import { Badge, type Tone } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Table } from '../design/table.js';
import { UnsavedBadge } from '../design/unsaved.js';
import type { Origin } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { NEW, type Kind, type Rulebook } from './rulebook.js';

export function JobList({ rulebook }: { rulebook: Rulebook }) {
  const { t } = useTranslation();
  return (
    <List
      kind="jobs"
      items={rulebook.jobs}
      heading={t('capabilities.packs.title')}
      cell={({ packs, adminManifest }) => (
        <>
          {badges(packs)}
          {adminManifest.faults.length > 0 && <Badge tone="bad">{t('capabilities.faulty')}</Badge>}
        </>
      )}
    />
  );
}

export function PackList({ rulebook }: { rulebook: Rulebook }) {
  const { t } = useTranslation();
  return (
    <List
      kind="packs"
      items={rulebook.packs}
      heading={t('capabilities.rules')}
      cell={({ allow, deny, adminsOnly }) => (
        <>
          {badges(allow)}
          {badges(
            deny.map((rule) => t('capabilities.denies', { rule })),
            'bad',
          )}
          {adminsOnly && <Badge tone="accent">{t('capabilities.adminsOnly')}</Badge>}
        </>
      )}
    />
  );
}

function badges(texts: string[], tone?: Tone) {
  return texts.map((text) => (
    <Badge key={text} tone={tone}>
      {text}
    </Badge>
  ));
}

function List<Item extends { name: string; description: string; origin: Origin }>(props: {
  kind: Kind;
  items: Item[];
  heading: string;
  cell: (item: Item) => ReactNode;
}) {
  const { t } = useTranslation();
  const { workspace, paths } = useSession();
  const { kind } = props;
  return (
    <>
      <Intro about={t(`capabilities.${kind}.about`)}>
        {workspace.role === 'ADMIN' && (
          <Button asChild look="primary">
            <Link to={paths.capabilities(kind, NEW)}>{t(`capabilities.${kind}.new`)}</Link>
          </Button>
        )}
      </Intro>
      <Table
        label={t(`capabilities.${kind}.title`)}
        rows={props.items.map((item) => ({ ...item, id: item.name }))}
        empty={t('capabilities.none')}
        columns={[
          {
            heading: t('common.name'),
            cell: ({ name, description, origin }) => (
              <div className="flex flex-wrap items-center gap-x-2">
                <Link
                  to={paths.capabilities(kind, name)}
                  className="font-medium underline underline-offset-2"
                >
                  {name}
                </Link>
                {origin !== 'BUILT_IN' && <Badge>{t(`capabilities.origins.${origin}`)}</Badge>}
                <UnsavedBadge subject={`${kind}.${name}`} />
                <p className="w-full text-xs text-muted">{description}</p>
              </div>
            ),
          },
          {
            heading: props.heading,
            cell: (item) => <div className="flex flex-wrap gap-1">{props.cell(item)}</div>,
          },
        ]}
      />
    </>
  );
}
