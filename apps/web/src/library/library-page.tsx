import { useQuery } from '@apollo/client/react';
import { FileText, Library, Upload } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { FRESH } from '../api/client.js';
import { useFileDrop } from '../composer/use-file-drop.js';
import { Badge } from '../design/badge.js';
import { Notice } from '../design/notice.js';
import { Awaiting, Empty, LoadMore } from '../design/states.js';
import { Tabs } from '../design/tabs.js';
import { useWhileReading } from '../files/file-facts.js';
import { FileList } from '../files/file-list.js';
import { PickFiles } from '../files/pick-files.js';
import {
  LibraryFilesDocument,
  MyFilesDocument,
  type ListedFileFragment,
} from '../generated/graphql.js';
import { PassageResults } from '../search/passage-results.js';
import { SearchBox, useSearchText } from '../search/search-box.js';
import { Page } from '../shell/page.js';
import { useSession } from '../shell/session.js';
import { addToLibrary, Uploads } from './uploads.js';

export default function LibraryPage({ mine }: { mine?: boolean }) {
  const { t } = useTranslation();
  const session = useSession();
  const { paths, workspace } = session;
  const mayAdd = !mine && workspace.role !== 'VIEWER';
  const dragging = useFileDrop((files) => mayAdd && addToLibrary(session, [...files]));
  const add = (
    <PickFiles look="primary" multiple onPick={(files) => addToLibrary(session, files)}>
      <Upload /> {t('library.upload')}
    </PickFiles>
  );
  return (
    <Page title={t('library.title')} actions={mayAdd && add}>
      <Tabs
        label={t('library.title')}
        tabs={[
          { to: paths.library, label: t('library.shared') },
          { to: `${paths.library}/mine`, label: t('library.mine') },
        ]}
      />
      {dragging && mayAdd && <Notice>{t('library.drop')}</Notice>}
      {mine ? <Mine /> : <Shared />}
    </Page>
  );
}

function Shared() {
  const { t } = useTranslation();
  const name = useSearchText();
  const variables = { workspaceId: useSession().workspace.id, name };
  const query = useQuery(LibraryFilesDocument, { variables, ...FRESH });
  const page = query.data?.page;
  useWhileReading(
    query,
    page?.items.flatMap(({ versions }) => versions),
  );
  return (
    <>
      <SearchBox label={t('library.search')} />
      <Uploads />
      {!page && <Awaiting query={query} />}
      {page?.items.length === 0 && !name && (
        <Empty icon={Library} title={t('library.emptyTitle')}>
          {t('library.emptyAbout')}
        </Empty>
      )}
      <FileList
        label={t('library.title')}
        files={page?.items ?? []}
        nameOf={(file) => file.libraryName ?? file.name}
        badge={(file) => <Newer file={file} />}
      />
      <LoadMore next={page?.next} query={query} />
      {name && <PassageResults text={name} libraryOnly />}
    </>
  );
}

/** Says why a document's newest version is not the one that serves. */
function Newer({ file }: { file: ListedFileFragment }) {
  const { t } = useTranslation();
  const [newest] = file.versions;
  if (!newest || newest.id === file.id || newest.status === 'READY') return null;
  if (newest.status === 'FAILED') return <Badge tone="bad">{t('library.newerFailed')}</Badge>;
  return <Badge tone="accent">{t('library.newer')}</Badge>;
}

function Mine() {
  const { t } = useTranslation();
  const variables = { workspaceId: useSession().workspace.id };
  const query = useQuery(MyFilesDocument, { variables, ...FRESH });
  const page = query.data?.page;
  useWhileReading(query, page?.items);
  if (!page) return <Awaiting query={query} />;
  if (page.items.length === 0) {
    return (
      <Empty icon={FileText} title={t('library.mineEmpty')}>
        {t('library.mineAbout')}
      </Empty>
    );
  }
  return (
    <>
      <p className="text-muted">{t('library.mineAbout')}</p>
      <FileList label={t('library.mine')} files={page.items} nameOf={({ name }) => name} />
      <LoadMore next={page.next} query={query} />
    </>
  );
}
