import { useQuery } from '@apollo/client/react';
import { Files } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from '../design/button.js';
import { Dialog } from '../design/dialog.js';
import { Awaiting } from '../design/states.js';
import { ConversationFilesDocument } from '../generated/graphql.js';
import { useWhileReading } from './file-facts.js';
import { FileList } from './file-list.js';

/** A button that shows a conversation's uploads. */
export function ConversationFiles({ id }: { id: string }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Files} label={t('files.ofConversation')} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t('files.ofConversation')} onClose={() => setOpen(false)}>
          <Attached id={id} />
        </Dialog>
      )}
    </>
  );
}

function Attached({ id }: { id: string }) {
  const { t } = useTranslation();
  // The cache holds one name for a file, and in a conversation it may have another.
  const query = useQuery(ConversationFilesDocument, { variables: { id }, fetchPolicy: 'no-cache' });
  const files = query.data?.conversation.files;
  useWhileReading(query, files);
  if (!files) return <Awaiting query={query} />;
  if (files.length === 0) return <p className="text-muted">{t('files.noneAttached')}</p>;
  return <FileList label={t('files.ofConversation')} files={files} nameOf={({ name }) => name} />;
}
