import { useReactiveVar } from '@apollo/client/react';
import { clsx } from 'clsx';
import { ArrowUp, CornerDownRight, ListEnd, Paperclip, Square } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useAction } from '../api/use-action.js';
import { Button, IconButton } from '../design/button.js';
import { ErrorNotice } from '../design/notice.js';
import type { TurnFragment } from '../generated/graphql.js';
import { useSession } from '../shell/session.js';
import { modeCommandIn, setMode } from '../swarm/set-mode.js';
import { AttachmentRow } from './attachment-row.js';
import { Attachment } from './attachment.js';
import { draftAt } from './draft.js';
import { OPTIONS } from './options.js';
import { cancelRun, sendDraft, steerWithDraft } from './send.js';
import { useFileDrop } from './use-file-drop.js';

/** Safari ends a composition before it reports the Enter that ended it, with this code. */
const IME_KEY_CODE = 229;

interface Props {
  conversationId?: string;
  /** The run at work, which can be stopped or steered, and which a message queues behind. */
  activeRunId?: string;
  onSent: (run: TurnFragment) => void;
}

export function Composer({ conversationId, activeRunId, onSent }: Props) {
  const { t } = useTranslation();
  const { workspace, instance } = useSession();
  const draft = draftAt(conversationId ?? workspace.id);
  const text = useReactiveVar(draft.text);
  const attachments = useReactiveVar(draft.attachments);
  const fields = useReactiveVar(draft.fields);
  const picker = useRef<HTMLInputElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);

  const written = text.trim() !== '';
  const tooLong = text.length > instance.maxMessageChars;

  const option = useAction((change: () => Promise<void>) => change());
  const submit = useAction(async (steeredRunId?: string) => {
    box.current?.focus();
    option.dismiss();
    if (!written) throw new Error(t('composer.empty'));
    const swarm = modeCommandIn(text);
    if (swarm) {
      await setMode({ conversationId, onChange: draft.choose }, swarm);
      draft.clear(text);
    } else if (steeredRunId) await steerWithDraft(draft, steeredRunId);
    else onSent(await sendDraft(draft, { workspaceId: workspace.id, conversationId }));
  });
  const stop = useAction(cancelRun);

  function attach(files: FileList | null) {
    const added = [...(files ?? [])].map(
      (file) => new Attachment(file, workspace.id, instance.maxUploadBytes),
    );
    draft.attachments([...draft.attachments(), ...added]);
    box.current?.focus();
  }
  const dragging = useFileDrop(attach);

  const ready = (written || attachments.length > 0) && !tooLong && !submit.busy;

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey) return;
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    if (!tooLong) submit.run();
  }

  return (
    <div className="flex flex-col gap-2">
      <ErrorNotice
        error={
          tooLong
            ? t('composer.tooLong', { length: text.length, limit: instance.maxMessageChars })
            : (submit.error ?? stop.error ?? option.error)
        }
      />
      <div
        className={clsx(
          'rounded-2xl border bg-raised shadow-sm transition-colors',
          dragging ? 'border-dashed border-accent-ink' : 'has-[textarea:focus]:border-muted',
        )}
      >
        {attachments.length > 0 && (
          <ul
            aria-label={t('composer.attachments')}
            className="flex max-h-40 flex-wrap gap-2 overflow-y-auto px-3 pt-3"
          >
            {attachments.map((attachment) => (
              <AttachmentRow
                key={attachment.key}
                attachment={attachment}
                onRemove={() => {
                  draft.remove([attachment]);
                  submit.dismiss();
                }}
              />
            ))}
          </ul>
        )}
        <textarea
          ref={box}
          aria-label={t('composer.label')}
          placeholder={t(
            `composer.placeholder.${dragging ? 'drop' : activeRunId ? 'busy' : conversationId ? 'next' : 'first'}`,
          )}
          autoFocus={matchMedia('(pointer: fine)').matches}
          className={clsx(
            'block field-sizing-content max-h-[35vh] w-full resize-none px-4 pt-3 text-base outline-none',
            !conversationId && 'min-h-20',
          )}
          value={text}
          onChange={(event) => {
            draft.text(event.target.value);
            option.dismiss();
            submit.dismiss();
          }}
          onKeyDown={onKeyDown}
          onPaste={(event) => {
            // Cells copied from a spreadsheet come with a picture of themselves.
            const { files, types } = event.clipboardData;
            if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain')))
              return;
            event.preventDefault();
            attach(files);
          }}
        />
        <div className="flex flex-wrap items-end justify-end gap-1.5 p-2">
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={(event) => {
              attach(event.target.files);
              event.target.value = '';
            }}
          />
          <div className="flex min-w-48 flex-1 flex-wrap items-center gap-0.5">
            <IconButton
              icon={Paperclip}
              label={t('composer.attach')}
              onClick={() => picker.current?.click()}
            />
            {OPTIONS.map((Option, index) => (
              <Option
                key={index}
                conversationId={conversationId}
                fields={fields}
                onChange={draft.choose}
                attempt={(change) => {
                  submit.dismiss();
                  option.run(change);
                }}
              />
            ))}
          </div>
          {activeRunId && written && (
            <>
              <Button
                title={t(attachments.length > 0 ? 'composer.steerNoFiles' : 'composer.steerAbout')}
                disabled={!ready || attachments.length > 0}
                onClick={() => submit.run(activeRunId)}
              >
                <CornerDownRight /> {t('composer.steer')}
              </Button>
              <Button
                look="primary"
                title={t('composer.queueAbout')}
                disabled={!ready}
                onClick={() => submit.run()}
              >
                <ListEnd /> {t('composer.queue')}
              </Button>
            </>
          )}
          {activeRunId ? (
            <Button
              disabled={stop.busy}
              onClick={() => {
                option.dismiss();
                stop.run(activeRunId);
              }}
            >
              <Square className="size-3 fill-current" /> {t('composer.stop')}
            </Button>
          ) : (
            <IconButton
              icon={ArrowUp}
              look="primary"
              label={t('composer.send')}
              disabled={!ready}
              onClick={() => submit.run()}
            />
          )}
        </div>
      </div>
    </div>
  );
}
