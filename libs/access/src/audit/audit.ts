import { Injectable } from '@nestjs/common';
import { Database } from '@waggle/platform';
import { appendAudit, type Happening } from './append.js';

@Injectable()
export class Audit {
  constructor(private readonly database: Database) {}

  /** For what has no change of its own to commit with, such as a refusal. */
  record(happening: Happening): Promise<void> {
    return this.database.transaction((sql) => appendAudit(sql, [happening]));
  }
}
