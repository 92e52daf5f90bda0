import { Injectable } from '@nestjs/common';
import { Database, storable } from '@waggle/platform';
import { roleIn, type Caller } from '../caller.js';
import { usernameKey } from '../typed-text.js';
import type { Head } from './chain-check.js';
import { INSTANCE_CHAIN, type AuditEntry } from './entry.js';
import { BATCH, endOf, ENTRY } from './stored.js';

export interface AuditFilter {
  /** A username. */
  person?: string | null;
  /** An action, or its kind. */
  action?: string | null;
  since?: Date | null;
  before?: Date | null;
  /** A part of the subject. */
  text?: string | null;
}

export interface AuditReader {
  caller: Caller;
  /** Missing for the instance's chain. */
  workspaceId?: string;
  /** Which of these conversations the caller may see. */
  visibleAmong(conversationIds: string[]): Promise<Set<string>>;
}

/** What one reader gets of one chain, as it was when they asked. */
export interface AuditExcerpt {
  head: Head;
  /** True if it leaves no entry out. */
  whole: boolean;
  newestBefore(seq: number, limit: number): Promise<AuditEntry[]>;
  oldestFirst(): AsyncGenerator<AuditEntry[]>;
}

/** Stands for a username that nobody has. */
const NOBODY = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

/** A page is looked for in stretches that grow to this length, so that no statement takes long. */
const MAX_STRETCH = 32_000;

const MATCHING = `
  FROM audit_entries WHERE chain = $1 AND seq > $2 AND seq <= $3
    AND ($4::uuid IS NULL OR actor_id = $4)
    AND ($5::text IS NULL OR action = $5 OR starts_with(action, $5 || '.'))
    AND ($6::timestamptz IS NULL OR at >= $6) AND ($7::timestamptz IS NULL OR at < $7)
    AND ($8::text IS NULL OR strpos(lower(subject), lower($8)) > 0)`;

const CONVERSATIONS = `
  SELECT DISTINCT conversation_id AS id ${MATCHING} AND conversation_id IS NOT NULL`;

/** $9 is null for an admin, and else the reader. */
const VISIBLE = `
  SELECT ${ENTRY} ${MATCHING}
    AND ($9::uuid IS NULL OR actor_id = $9 OR starts_with(action, 'profile.')
      OR conversation_id IN (SELECT unnest($10::uuid[])))
  ORDER BY seq DESC LIMIT $11`;

function given(text?: string | null): string | null {
  return storable(text?.trim() ?? '') || null;
}

/** JavaScript's dates reach further than PostgreSQL's. */
function bounded(time?: Date | null): Date | null {
  return time ? new Date(Math.min(Math.max(time.getTime(), 0), Date.UTC(9999, 0))) : null;
}

/** Decides who sees which entries. */
@Injectable()
export class AuditReading {
  constructor(private readonly database: Database) {}

  async open(reader: AuditReader, filter: AuditFilter): Promise<AuditExcerpt> {
    const { caller, workspaceId } = reader;
    const seesAll =
      workspaceId === undefined
        ? caller.instanceAdmin
        : roleIn(caller, workspaceId, 'MEMBER') === 'ADMIN';
    const { head } = await endOf(this.database, workspaceId ?? INSTANCE_CHAIN);
    const conditions = await this.conditionsOf(filter);

    const stretch = async (after: number, upTo: number, limit: number) => {
      const matching = [head.chain, Math.max(after, 0), Math.min(upTo, head.seq), ...conditions];
      const visible = seesAll ? [] : await this.visibleIn(reader, matching);
      const values = [...matching, seesAll ? null : caller.id, visible, limit];
      return this.database.query<AuditEntry>(VISIBLE, values);
    };

    return {
      head,
      whole: seesAll && conditions.every((condition) => condition === null),
      async newestBefore(seq, limit) {
        const found: AuditEntry[] = [];
        let length = limit;
        for (let upTo = Math.min(seq - 1, head.seq); upTo > 0 && found.length < limit;) {
          found.push(...(await stretch(upTo - length, upTo, limit - found.length)));
          upTo -= length;
          length = Math.min(4 * length, MAX_STRETCH);
        }
        return found;
      },
      async *oldestFirst() {
        for (let after = 0; after < head.seq; after += BATCH) {
          yield (await stretch(after, after + BATCH, BATCH)).reverse();
        }
      },
    };
  }

  private async visibleIn(reader: AuditReader, matching: unknown[]): Promise<string[]> {
    const named = await this.database.query<{ id: string }>(CONVERSATIONS, matching);
    return named.length > 0 ? [...(await reader.visibleAmong(named.map(({ id }) => id)))] : [];
  }

  private async conditionsOf({ person, action, since, before, text }: AuditFilter) {
    const username = given(person);
    const where = { usernameKey: usernameKey(username ?? '') ?? '' };
    const actorId =
      username && ((await this.database.prisma.user.findUnique({ where }))?.id ?? NOBODY);
    const kind = given(action?.toLowerCase().replace(/\.\*?\s*$/, ''));
    return [actorId, kind, bounded(since), bounded(before), given(text)];
  }
}
