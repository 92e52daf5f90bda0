import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { ParserCrash, Parsers, Unreadable, type ParsedFile } from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import type { Entry, Files } from './folder.js';
import { holdsPrivateKey } from './secrets.js';

/** A file's content, or why it has none. */
export type Reading = ParsedFile | { fault: string };

/** Changes whenever the file does: unlike the time of modification, ctime cannot be set back. */
export function versionOf({ realPath, stats }: Entry): string {
  return [realPath, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join('\0');
}

function weightOf(reading: Reading): number {
  return 1000 + ('fault' in reading ? 0 : reading.charCount);
}

/** Parses a folder's files on demand, and remembers each until it changes on disk. */
@Injectable()
export class FolderFiles {
  private readonly known: LRUCache<string, Reading>;
  private readonly parsing = new Map<string, Promise<Reading>>();

  constructor(
    private readonly parsers: Parsers,
    private readonly settings: Settings,
  ) {
    const { WAGGLE_FOLDER_MAX_BYTES, WAGGLE_FOLDER_MAX_ENTRIES } = settings;
    this.known = new LRUCache({
      maxSize: 2 * (WAGGLE_FOLDER_MAX_BYTES + 1000 * WAGGLE_FOLDER_MAX_ENTRIES),
      sizeCalculation: weightOf,
    });
  }

  /** What is at hand without parsing. */
  private peek(file: Entry): Reading | undefined {
    const limit = this.settings.WAGGLE_FOLDER_MAX_BYTES;
    if (file.stats.size <= limit) return this.known.get(versionOf(file));
    return { fault: `It is larger than ${limit} bytes (WAGGLE_FOLDER_MAX_BYTES).` };
  }

  /** Nothing, if the signal comes first. Parsing then goes on, for the next call's sake. */
  async read(folder: Files, file: Entry, signal: AbortSignal): Promise<Reading | undefined> {
    const known = this.peek(file);
    if (known || signal.aborted) return known;

    const version = versionOf(file);
    const reading =
      this.parsing.get(version) ??
      this.parse(folder, file).finally(() => this.parsing.delete(version));
    this.parsing.set(version, reading);
    return new Promise((resolve, reject) => {
      const giveUp = () => resolve(undefined);
      signal.addEventListener('abort', giveUp);
      reading.finally(() => signal.removeEventListener('abort', giveUp)).then(resolve, reject);
    });
  }

  private async parse(folder: Files, file: Entry): Promise<Reading> {
    let reading: Reading;
    try {
      reading = await this.parsers.parseWhole({
        name: file.realPath,
        open: () => folder.open(file),
      });
      if (holdsPrivateKey(reading.passages.map(({ text }) => text).join(''))) {
        reading = { fault: 'It holds a private key.' };
      }
    } catch (error) {
      // These may pass, so they are not remembered.
      if (error instanceof WaggleError || error instanceof ParserCrash) {
        return { fault: error.message };
      }
      if (!(error instanceof Unreadable)) throw error;
      reading = { fault: error.message };
    }
    this.known.set(versionOf(file), reading);
    return reading;
  }
}
