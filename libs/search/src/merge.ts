import { canonicalUrl, webUrl } from '@waggle/contracts';
import type { Hit } from './engines/engine.js';

/** The usual constant of reciprocal rank fusion: agreement counts for more than a first place. */
const DAMPING = 60;

/** What one engine found for one query, best first. */
export interface Ranking {
  engine: string;
  query: string;
  hits: Hit[];
}

interface Page {
  hit: Hit;
  score: number;
  foundIn: Set<Ranking>;
}

function fuse(rankings: Ranking[]): Page[] {
  const pages = new Map<string, Page>();
  for (const ranking of rankings) {
    for (const [rank, found] of ranking.hits.entries()) {
      const url = webUrl(found.url);
      if (!url) continue;
      const name = canonicalUrl(url);
      const hit = { ...found, url: url.href };
      const page = pages.get(name) ?? { hit, score: 0, foundIn: new Set() };
      pages.set(name, page);
      if (hit.text.length > page.hit.text.length) page.hit = hit;
      if (!page.foundIn.has(ranking)) page.score += 1 / (DAMPING + rank + 1);
      page.foundIn.add(ranking);
    }
  }
  return [...pages.values()].sort((one, other) => other.score - one.score);
}

/** Each page once, best first. Every engine, and then every query, gets a place while any is left. */
export function mergeRankings(rankings: Ranking[], limit: number): Hit[] {
  const pages = fuse(rankings);
  const kept = new Set<Page>();
  for (const by of ['engine', 'query'] as const) {
    for (const ranking of rankings) {
      const represents = (page: Page) => [...page.foundIn].some((each) => each[by] === ranking[by]);
      const best = [...kept].some(represents) ? undefined : pages.find(represents);
      if (best && kept.size < limit) kept.add(best);
    }
  }
  for (const page of pages) if (kept.size < limit) kept.add(page);
  return pages.filter((page) => kept.has(page)).map(({ hit }) => hit);
}
