import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NOTES } from './model.js';

/**
 * Counts how often each file is created. write_file never overwrites, which would hide a second
 * execution, so each file is taken away as it appears.
 */
export class WrittenFiles {
  private readonly counts = new Map<string, number>();
  private readonly timer = setInterval(() => this.collect(), 10);

  constructor(private readonly folder: string) {}

  count(name: string): number {
    this.collect();
    return this.counts.get(name) ?? 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private collect(): void {
    for (const name of readdirSync(this.folder).filter((each) => each !== NOTES)) {
      rmSync(join(this.folder, name));
      this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
    }
  }
}
