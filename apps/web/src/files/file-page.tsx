import { useQuery } from '@apollo/client/react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Badge } from '../design/badge.js';
import { Button } from '../design/button.js';
import { Disclosure } from '../design/disclosure.js';
import { Notice } from '../design/notice.js';
import { Awaiting } from '../design/states.js';
import { FileDetailsDocument } from '../generated/graphql.js';
import { Page } from '../shell/page.js';
import { useRouteId, useSession } from '../shell/session.js';
import { FileTables } from '../tables/file-tables.js';
import { DocumentView } from './document-view.js';
import { FileActions } from './file-actions.js';
import { FileFacts, FileStatusBadge, useWhileReading } from './file-facts.js';
import { FileList } from './file-list.js';

export default function FilePage() {
  const { t } = useTranslation();
  const { paths } = useSession();
  const variables = { id: useRouteId('fileId') };
  const query = useQuery(FileDetailsDocument, { variables, fetchPolicy: 'network-only' });
  const file = query.data?.file;
  useWhileReading(query, file?.versions);

  if (!file) {
    return (
      <Page title={t('files.file')}>
        <Awaiting query={query} />
      </Page>
    );
  }
  const serving = file.versions.find(({ status }) => status === 'READY');
  return (
    <Page title={file.libraryName ?? file.name}>
      <div className="flex flex-wrap items-center gap-2">
        {file.libraryName && <Badge>{t('files.inLibrary')}</Badge>}
        <FileStatusBadge file={file} />
        <FileFacts file={file} />
      </div>
      <FileActions file={file} />
      {file.error && <Notice bad>{file.error}</Notice>}
      {file.scannedPages.length > 0 && (
        <Notice>{t('composer.scanned', { pages: file.scannedPages.join(', ') })}</Notice>
      )}
      {serving && serving.version > file.version && (
        <Notice
          action={
            <Button asChild>
              <Link to={paths.file(serving.id)}>{t('files.openServing')}</Link>
            </Button>
          }
        >
          {t('files.superseded', { version: serving.version })}
        </Notice>
      )}
      {file.versions.length > 1 && (
        <Disclosure summary={`${t('files.versions')} (${file.versions.length})`}>
          <FileList
            label={t('files.versions')}
            files={file.versions}
            nameOf={({ name }) => name}
            badge={({ id }) =>
              id === serving?.id && <Badge tone="good">{t('files.serving')}</Badge>
            }
          />
        </Disclosure>
      )}
      {file.status === 'READY' && <FileTables {...file} />}
      {file.status === 'READY' && file.charCount > 0 && <DocumentView {...file} />}
    </Page>
  );
}
