import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../design/button.js';
import { Notice } from '../design/notice.js';
import { UpdateMemoryDocument, type MemoryEntryFragment } from '../generated/graphql.js';
import { change, currentIn } from './change.js';
import { Comparison } from './comparison.js';
import { draftOf, EntryForm, type Draft } from './entry-form.js';

/** When someone else saves first, it shows both versions, and keeps what was typed. */
export function EntryEditor(props: { entry: MemoryEntryFragment; onDone: () => void }) {
  const { t } = useTranslation();
  const [opened] = useState(props.entry);
  const [conflict, setConflict] = useState<{ theirs: MemoryEntryFragment; mine: Draft }>();
  const theirs = conflict?.theirs;

  async function save(patch: Draft) {
    const { id, revision: expected } = theirs ?? opened;
    try {
      await change(UpdateMemoryDocument, { id, expected, patch });
      props.onDone();
    } catch (error) {
      const current = currentIn(error);
      if (!current) throw error;
      // A field that was not touched here takes the other person's value.
      const base = draftOf(theirs ?? opened);
      const edited = Object.entries(patch).filter(([key, to]) => base[key as keyof Draft] !== to);
      setConflict({ theirs: current, mine: { ...current, ...Object.fromEntries(edited) } });
    }
  }

  return (
    <EntryForm
      key={theirs?.revision}
      initial={conflict?.mine ?? opened}
      submitLabel={t(theirs ? 'memory.saveMine' : 'memory.save')}
      onSubmit={save}
      above={(draft) =>
        theirs && (
          <>
            <Notice bad>{t('memory.conflict', { author: theirs.author })}</Notice>
            <Comparison
              before={{ label: t('memory.theirs', { number: theirs.revision }), entry: theirs }}
              after={{ label: t('memory.mine'), entry: draft }}
            />
            <Button className="self-start" onClick={props.onDone}>
              {t('memory.keepTheirs')}
            </Button>
          </>
        )
      }
    />
  );
}
