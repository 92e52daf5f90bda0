import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database, Log, Settings } from '@waggle/platform';
import { appendAudit, type Happening } from './append.js';

interface Fold {
  first: Happening;
  repeats: number;
  timer: NodeJS.Timeout;
}

@Injectable()
export class Audit implements OnModuleDestroy {
  private readonly folds = new Map<string, Fold>();

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** For what has no change of its own to commit with, such as a refusal. */
  record(happening: Happening): Promise<void> {
    return this.database.transaction((sql) => appendAudit(sql, [happening]));
  }

  /**
   * For refusals that a client can repeat at will. The first is recorded at once. Those that differ
   * from it only in their details are counted, and become one more entry when the window ends.
   * It never rejects: the client is refused whether or not that could be recorded.
   */
  async recordFolded(first: Happening, windowMs = this.settings.WAGGLE_AUDIT_FOLD_MS) {
    const { workspaceId, actorId, action, subject, conversationId } = first;
    const key = JSON.stringify([workspaceId, actorId, action, subject, conversationId]);
    const fold = this.folds.get(key);
    if (fold) {
      fold.repeats++;
      return;
    }
    const timer = setTimeout(() => void this.endFold(key), windowMs).unref();
    this.folds.set(key, { first, repeats: 0, timer });
    await this.recordOrLog(first);
  }

  async onModuleDestroy(): Promise<void> {
    for (const key of [...this.folds.keys()]) await this.endFold(key);
  }

  private async endFold(key: string): Promise<void> {
    const fold = this.folds.get(key);
    this.folds.delete(key);
    clearTimeout(fold?.timer);
    if (!fold?.repeats) return;
    await this.recordOrLog({ ...fold.first, details: { repeats: fold.repeats } });
  }

  private recordOrLog(happening: Happening): Promise<void> {
    return this.record(happening).catch((error: unknown) => {
      const { action, actorId, workspaceId } = happening;
      this.log.warn('Could not write an audit entry', { action, actorId, workspaceId, error });
    });
  }
}
