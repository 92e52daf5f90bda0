import { useMemo, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { SourcesContext, type Sources } from './context.js';
import { SourcesPanel } from './sources-panel.js';

/** Gives citation chips their run's sources. The open panel is in the URL: `?sources=RUN&n=2&c=0`. */
export function RunSources(props: Omit<Sources, 'open'> & { runId: string; children: ReactNode }) {
  const { runId, sources, citations } = props;
  const [search, setSearch] = useSearchParams();
  const value = useMemo(
    (): Sources => ({
      sources: [...new Map(sources.map((source) => [source.number, source])).values()],
      citations,
      open(number, citation) {
        const place = {
          sources: runId,
          ...(number && { n: String(number) }),
          ...(citation && { c: String(citations.indexOf(citation)) }),
        };
        setSearch(place, { replace: true });
      },
    }),
    [runId, sources, citations, setSearch],
  );
  return (
    <SourcesContext value={value}>
      {props.children}
      {search.get('sources') === runId && (
        <SourcesPanel
          chosen={Number(search.get('n'))}
          citation={citations[Number(search.get('c') ?? -1)]}
          onClose={() => setSearch({}, { replace: true })}
        />
      )}
    </SourcesContext>
  );
}
