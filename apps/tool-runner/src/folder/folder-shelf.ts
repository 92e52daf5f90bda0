import { Injectable } from '@nestjs/common';
import type { ParsedFile } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { FolderFiles } from './folder-files.js';
import type { Files } from './folder.js';

export interface FolderShelf {
  parsed: { title: string; file: ParsedFile }[];
  /** Paths that cannot be read. */
  unreadable: string[];
  /** Paths for which the search had no time or room. */
  leftOut: string[];
  /** True if the folder holds more than was even looked at. */
  cutShort: boolean;
}

/** Gathers what one search covers of a folder, within limits on entries, bytes and time. */
@Injectable()
export class FolderShelves {
  constructor(
    private readonly files: FolderFiles,
    private readonly settings: Settings,
  ) {}

  async gather(folder: Files, signal: AbortSignal): Promise<FolderShelf> {
    const { files, closed, cutShort } = await folder.walk(this.settings.WAGGLE_FOLDER_MAX_ENTRIES);
    const unreadable = closed.map(({ path }) => `${path}/`);
    const shelf: FolderShelf = { parsed: [], unreadable, leftOut: [], cutShort };
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), this.settings.WAGGLE_FOLDER_SEARCH_MS);
    const patience = AbortSignal.any([signal, late.signal]);
    let room = this.settings.WAGGLE_FOLDER_MAX_BYTES;
    try {
      // Smallest first, so that one huge file cannot crowd out many others.
      for (const file of files.sort((a, b) => a.stats.size - b.stats.size)) {
        if (file.stats.size === 0) continue;
        const fits = file.stats.size <= room;
        const reading = fits ? await this.files.read(folder, file, patience) : undefined;
        if (!reading) {
          shelf.leftOut.push(file.path);
        } else if ('fault' in reading) {
          shelf.unreadable.push(file.path);
        } else {
          shelf.parsed.push({ title: file.path, file: reading });
          room -= Math.max(file.stats.size, reading.charCount);
        }
      }
    } finally {
      clearTimeout(timer);
    }
    return shelf;
  }
}
