import { Injectable } from '@nestjs/common';
import { queryTerms, WaggleError, type Excerpt } from '@waggle/contracts';
import { Database, Settings } from '@waggle/platform';
import type { ParsedFile } from '../parsing/parsers.js';
import { excerptOf, type Origin } from '../passages/document.js';
import { PassageStore } from '../passages/passage-store.js';
import type { Passage } from '../passages/passages.js';
import { bucketIn, bucketsOf, indexedText, slotOf, startOf } from './postings.js';
import { rank, type Hit, type Searched } from './rank.js';
import { holdersIn, type Holder, type Reach } from './reach.js';
import { CANDIDATES, refine, type Scored } from './refine.js';

/** What to search. The caller has checked that it may see all of it. */
export interface Shelf {
  reach: Reach;
  /** Files that are held in memory. */
  parsed?: { title: string; file: ParsedFile }[];
}

type InMemory = Searched & { title: string; passages: Passage[] };
type Candidate = Scored<Origin & Passage>;

/** Each costs a look-up in every holder, and a pasted page has hundreds. */
const MAX_QUERY_TERMS = 100;

export function checkQuery(query: string, { WAGGLE_MAX_QUERY_CHARS: maxChars }: Settings): void {
  if (query.trim() && query.length <= maxChars) return;
  throw new WaggleError('BAD_USER_INPUT', `Give a query of 1 to ${maxChars} characters.`);
}

@Injectable()
export class Search {
  constructor(
    private readonly database: Database,
    private readonly store: PassageStore,
    private readonly settings: Settings,
  ) {}

  /** The best passages first. Uploads that are not ready are left out. */
  async find(query: string, { reach, parsed = [] }: Shelf, limit: number): Promise<Excerpt[]> {
    checkQuery(query, this.settings);
    const terms = queryTerms(query).slice(0, MAX_QUERY_TERMS);
    const buckets = bucketsOf(terms);
    const inMemory = parsed.map(({ title, file: { segments, ...file } }) => ({
      ...file,
      title,
      buckets: segments.flatMap((segment) => buckets.flatMap((one) => bucketIn(segment, one))),
    }));
    const holders = [...(await holdersIn(this.database, reach, buckets)), ...inMemory];

    const { hits, statistics } = rank(terms, holders, Math.max(limit, CANDIDATES));
    const candidates = (await this.passagesOf(hits)).map((candidate) => ({
      ...candidate,
      text: indexedText(candidate.item),
    }));
    return refine(query, candidates, statistics)
      .slice(0, limit)
      .map(({ item }) => excerptOf(item, item));
  }

  private async passagesOf(hits: Hit<Holder | InMemory>[]): Promise<Candidate[]> {
    const held: Candidate[] = [];
    const stored: { fileId: string; start: number; score: number }[] = [];
    for (const { holder, place, score } of hits) {
      if ('passages' in holder) {
        const passage = holder.passages.find(({ start }) => start === place);
        if (passage) held.push({ item: { ...passage, title: holder.title }, score });
      } else {
        const packed = holder.slots?.[slotOf(place)];
        stored.push({ fileId: packed ?? holder.id, start: packed ? startOf(place) : place, score });
      }
    }
    const passages = await this.store.at(stored);
    const found = stored.flatMap(({ score }, at) => {
      const item = passages[at];
      return item ? { item, score } : [];
    });
    return [...found, ...held];
  }
}
