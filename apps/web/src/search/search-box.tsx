import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useSearchParams } from 'react-router';
import { CONTROL } from '../design/form.js';

const PAUSE_MS = 250;

/** What the page's `SearchBox` has put into the URL. */
export function useSearchText(): string {
  return useSearchParams()[0].get('q')?.trim() ?? '';
}

export function SearchBox({ label, autoFocus }: { label: string; autoFocus?: boolean }) {
  const [search, setSearch] = useSearchParams();
  const asked = search.get('q') ?? '';
  const [typing, setTyping] = useState<{ text: string; over: string }>();
  if (typing && typing.over !== asked && typing.text === asked) setTyping(undefined);

  const ask = useEffectEvent((q: string) => setSearch(q ? { q } : {}, { replace: true }));
  useEffect(() => {
    if (!typing) return undefined;
    const timer = setTimeout(() => ask(typing.text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typing]);

  return (
    <div className="relative">
      <Search className="pointer-events-none absolute top-2.5 left-3 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        autoFocus={autoFocus}
        className={`${CONTROL} w-full pl-9`}
        value={typing?.text ?? asked}
        onChange={({ target }) => setTyping({ text: target.value, over: asked })}
      />
    </div>
  );
}
