import type { Grid } from '../tables/reading/grid.js';

/** A stretch of text that lies on one page and under one heading. */
export interface Section {
  text: string;
  page?: number;
  heading?: string;
}

export interface Content {
  sections: Section[];
  pageCount?: number;
  /** Pages that hold a picture and next to no text. */
  scannedPages?: number[];
  /** Given by a format that makes its sections only when they are asked for. */
  isBlank?: boolean;
  /** The cells that may hold tables, and what else a profile should say. Called only if wanted. */
  tables?(): { grids: Grid[]; about?: string };
}

export interface ReadLimits {
  /** For a format that is an archive. */
  maxUnpackedBytes: number;
}

/** Runs in a parser process. It throws `Unreadable` for a file that it cannot read. */
export interface Format {
  matches(name: string, bytes: Buffer): boolean;
  /** A slow format reports the share that it has read, from 0 to 1. */
  read(
    bytes: Buffer,
    onProgress: (share: number) => void,
    limits: ReadLimits,
    name: string,
  ): Promise<Content> | Content;
}

/** The fault is the file's, so trying again is no use. The message is shown to users. */
export class Unreadable extends Error {}
