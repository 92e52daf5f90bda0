import { createContext } from 'react';
import type { CitationFragment, SourceFragment } from '../generated/graphql.js';

export interface Sources {
  sources: SourceFragment[];
  citations: CitationFragment[];
  /** Opens the side panel, at one source if a number is given, and there at a claim's sentence. */
  open: (number?: number, citation?: CitationFragment) => void;
}

export const SourcesContext = createContext<Sources>({ sources: [], citations: [], open() {} });
