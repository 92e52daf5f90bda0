import { makeVar } from '@apollo/client';
import { useReactiveVar } from '@apollo/client/react';
import { CircleAlert, X } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { describeError } from '../api/errors.js';
import { IconButton } from '../design/button.js';
import { Spinner } from '../design/states.js';
import { sendFile } from '../files/send-file.js';
import { AddToLibraryDocument } from '../generated/graphql.js';
import type { Session } from '../shell/session.js';

const SHOWN_WAITING = 3;

interface Sending {
  file: File;
  progress?: number;
  error?: string;
}

/** Outside the page, so that files keep going while the person looks at another. */
const sendings = makeVar<Sending[]>([]);
let queue = Promise.resolve();

function update(file: File, change?: Partial<Sending>): void {
  sendings(
    sendings().flatMap((each) =>
      each.file !== file ? each : change ? { ...each, ...change } : [],
    ),
  );
}

async function send(session: Session, file: File): Promise<void> {
  try {
    const fileId = await sendFile(session, file, (progress) => update(file, { progress }));
    await mutate(AddToLibraryDocument, { fileId });
    update(file);
    refresh('LibraryFiles');
  } catch (error) {
    update(file, { error: describeError(error) });
  }
}

/** One at a time, in the order given. */
export function addToLibrary(session: Session, files: File[]): void {
  sendings([...sendings(), ...files.map((file) => ({ file }))]);
  for (const file of files) queue = queue.then(() => send(session, file));
}

/** The files that are on their way, and those that failed. */
export function Uploads() {
  const { t } = useTranslation();
  const all = useReactiveVar(sendings);
  const waiting = all.filter(({ error }) => !error);
  const shown = [...all.filter(({ error }) => error), ...waiting.slice(0, SHOWN_WAITING)];
  return (
    <ul className="card divide-y empty:hidden">
      {shown.map(({ file, progress, error }, index) => (
        <li key={index} className="flex items-center gap-3 px-4 py-2.5">
          {error ? <CircleAlert className="text-bad" /> : <Spinner />}
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium">{file.name}</p>
            <p
              role={error ? 'alert' : undefined}
              className={`text-xs ${error ? 'text-bad' : 'text-muted'}`}
            >
              {error ??
                (progress === undefined
                  ? t('library.queued')
                  : t('composer.file.UPLOADING', { percent: Math.round(progress * 100) }))}
            </p>
          </div>
          {error && <IconButton icon={X} label={t('common.close')} onClick={() => update(file)} />}
        </li>
      ))}
      {waiting.length > SHOWN_WAITING && (
        <li className="px-4 py-2.5 text-muted">
          {t('library.more', { count: waiting.length - SHOWN_WAITING })}
        </li>
      )}
    </ul>
  );
}
