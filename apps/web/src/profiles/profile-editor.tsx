import { useId, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { mutate, refresh } from '../api/client.js';
import { codeOf } from '../api/errors.js';
import { useAction } from '../api/use-action.js';
import { Button } from '../design/button.js';
import { Disclosure } from '../design/disclosure.js';
import { EditBar } from '../design/edit-bar.js';
import { Notice } from '../design/notice.js';
import { useEdits } from '../design/use-edits.js';
import {
  PublishProfileDocument,
  SaveProfileDraftDocument,
  type ProfileFragment,
} from '../generated/graphql.js';
import { contentOf, valuesOf } from './content.js';
import { ProfileFields } from './profile-fields.js';
import { ProfileReading } from './profile-reading.js';

interface Props {
  profile: ProfileFragment;
  draft: NonNullable<ProfileFragment['draft']>;
}

export function ProfileEditor({ profile: { id, archived }, draft }: Props) {
  const { t } = useTranslation();
  const formId = useId();
  const form = useRef<HTMLFormElement>(null);
  const edits = useEdits(`profile.${id}`, valuesOf(draft.content), draft.revision);

  async function saveEdits(): Promise<number | undefined> {
    const variables = { id, content: contentOf(edits.values), revision: draft.revision };
    const revision = (await mutate(SaveProfileDraftDocument, variables)).saveProfileDraft.draft
      ?.revision;
    edits.saved(revision);
    return revision;
  }

  const submit = useAction(async (publishing: boolean) => {
    try {
      const revision = edits.dirty ? await saveEdits() : draft.revision;
      if (publishing) await mutate(PublishProfileDocument, { id, revision });
    } catch (error) {
      if (codeOf(error) === 'CONFLICT') refresh('Profile');
      throw error;
    }
  });
  const outdated = edits.outdated && !submit.busy;
  const blocked = submit.busy || outdated;

  return (
    <>
      {outdated && (
        <Notice bad>
          <p>{t('profiles.outdated')}</p>
          <Disclosure summary={t('profiles.theirs')} className="my-2 text-ink">
            <ProfileReading content={draft.content} />
          </Disclosure>
          <Button
            className="text-ink"
            onClick={() => {
              edits.rebase();
              submit.dismiss();
            }}
          >
            {t('profiles.keepMine')}
          </Button>
        </Notice>
      )}
      <form
        ref={form}
        id={formId}
        className="flex flex-col gap-5"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run(false);
        }}
      >
        <ProfileFields values={edits.values} onChange={edits.change} />
      </form>
      <EditBar
        edits={edits}
        error={outdated ? t('profiles.outdatedBrief') : submit.error}
        status={t(draft.unpublished ? 'profiles.savedOnly' : 'profiles.upToDate')}
      >
        <Button
          look="primary"
          disabled={blocked || archived || !(edits.dirty || draft.unpublished)}
          onClick={() => form.current?.reportValidity() && submit.run(true)}
        >
          {t('profiles.publish')}
        </Button>
        <Button type="submit" form={formId} disabled={blocked || !edits.dirty}>
          {t('profiles.saveDraft')}
        </Button>
      </EditBar>
    </>
  );
}
