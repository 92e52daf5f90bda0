import { useState } from 'react';
import { useSession } from '../shell/session.js';

interface Edits<Values> {
  changes: Partial<Values>;
  /** Of what was saved when the edits began. */
  revision?: number;
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function useStorageKey(subject: string): string {
  const { viewer, workspace } = useSession();
  return `waggle.edits.${viewer.id}.${workspace.id}.${subject}`;
}

export function useHasEdits(subject: string): boolean {
  return localStorage.getItem(useStorageKey(subject)) !== null;
}

/**
 * A form's values: what is saved, under the fields that the person has changed. Those stay in the
 * browser until they are saved or discarded, so leaving the page or closing it loses nothing.
 */
export function useEdits<Values extends object>(subject: string, saved: Values, revision?: number) {
  const key = useStorageKey(subject);
  const stored = () => JSON.parse(localStorage.getItem(key) ?? 'null') as Edits<Values> | null;
  const [edits, setEdits] = useState(stored);

  function keep(changes: Partial<Values>, since: number | undefined, base = saved) {
    const differing = Object.entries(changes).filter(
      ([field, value]) => !isSame(value, base[field as keyof Values]),
    );
    const kept = { changes: Object.fromEntries(differing) as Partial<Values>, revision: since };
    setEdits(differing.length > 0 ? kept : null);
    if (differing.length > 0) localStorage.setItem(key, JSON.stringify(kept));
    else localStorage.removeItem(key);
  }

  const values: Values = { ...saved, ...edits?.changes };
  return {
    values,
    dirty: edits !== null,
    /** Someone else has saved since the edits began. */
    outdated: edits !== null && edits.revision !== revision,
    change: (change: Partial<Values>) =>
      keep({ ...edits?.changes, ...change }, edits ? edits.revision : revision),
    /** Carries the edits over to what is saved now. */
    rebase: () => keep(edits?.changes ?? {}, revision),
    discard: () => keep({}, revision),
    /** Call it once `values` are saved. What was typed meanwhile stays. */
    saved: (newRevision?: number) => keep(stored()?.changes ?? {}, newRevision, values),
  };
}
