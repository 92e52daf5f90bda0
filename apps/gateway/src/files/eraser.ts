import { Injectable } from '@nestjs/common';
import { Deletions, type Deletion } from '@waggle/knowledge';
import { Log } from '@waggle/platform';
import { Effects } from '@waggle/runs';

/** Erases what remains of deleted files, in every store that can hold some of it. */
@Injectable()
export class Eraser {
  constructor(
    private readonly deletions: Deletions,
    private readonly effects: Effects,
    private readonly log: Log,
  ) {}

  async erase(deletion: Deletion): Promise<void> {
    await this.deletions.erase(deletion);
    await this.effects.eraseMadeFrom(deletion.id);
  }

  /** One that keeps failing holds up no other. */
  async sweep(): Promise<void> {
    for (const deletion of await this.deletions.due()) {
      try {
        await this.erase(deletion);
        await this.deletions.end(deletion);
      } catch (error) {
        this.log.warn('Could not erase a deleted file', { fileId: deletion.id, error });
      }
    }
  }
}
