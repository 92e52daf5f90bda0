import { Injectable } from '@nestjs/common';
import { terms, WaggleError, type Excerpt } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import type { ParsedFile } from '../parsing/parsers.js';
import { excerptOf } from '../passages/document.js';
import { PassageStore } from '../passages/passage-store.js';
import type { Upload } from '../uploads/upload.js';
import { bucketIn, bucketOf } from './postings.js';
import { rank } from './rank.js';

/** What to search. The caller has checked that it may see all of it. */
export interface Shelf {
  uploads: Upload[];
  /** Files that are held in memory. */
  parsed?: { title: string; file: ParsedFile }[];
}

@Injectable()
export class Search {
  constructor(
    private readonly store: PassageStore,
    private readonly settings: Settings,
  ) {}

  /** The best passages first. Uploads that are not ready are left out. */
  async find(query: string, { uploads, parsed = [] }: Shelf, limit: number): Promise<Excerpt[]> {
    const maxChars = this.settings.WAGGLE_MAX_QUERY_CHARS;
    if (!query.trim() || query.length > maxChars) {
      throw new WaggleError('BAD_USER_INPUT', `Give a query of 1 to ${maxChars} characters.`);
    }
    const queryTerms = terms(query);
    const buckets = [...new Set(queryTerms.map(bucketOf))];
    const ready = uploads.filter(({ status }) => status === 'ready');
    const stored = await this.store.buckets(
      ready.map(({ id }) => id),
      buckets,
    );

    const files = [
      ...ready.map(({ id, name, passageCount, termCount }) => ({
        origin: { title: name, fileId: id },
        passageCount,
        termCount,
        buckets: stored.get(id) ?? [],
        passageAt: async (start: number) => (await this.store.between(id, start, start + 1)).at(-1),
      })),
      ...parsed.map(({ title, file: { passageCount, termCount, passages, segments } }) => ({
        origin: { title },
        passageCount,
        termCount,
        buckets: segments.flatMap((segment) => buckets.flatMap((one) => bucketIn(segment, one))),
        passageAt: (start: number) => passages.find((passage) => passage.start === start),
      })),
    ];
    const found = rank(queryTerms, files, limit).map(async ({ file, start }) => {
      const passage = await file.passageAt(start);
      return passage ? [excerptOf(file.origin, passage)] : [];
    });
    return (await Promise.all(found)).flat();
  }
}
