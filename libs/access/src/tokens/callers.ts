import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Database, Settings } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import type { Caller } from '../caller.js';
import { Invalidation } from '../invalidation.js';
import { digestOf } from './secrets.js';

const CACHED_TOKENS = 10_000;

const FIND = `
  SELECT t.expires_at AS "expiresAt", json_build_object(
    'id', u.id, 'username', u.username, 'instanceAdmin', u.instance_admin,
    'memberships', ARRAY(
      SELECT json_build_object('workspaceId', w.id, 'workspaceName', w.name, 'role', m.role,
        'jobs', m.jobs)
      FROM memberships m JOIN workspaces w ON w.id = m.workspace_id
      WHERE m.user_id = u.id ORDER BY w.id)) AS caller
  FROM tokens t JOIN users u ON u.id = t.user_id
  WHERE t.digest = $1 AND t.kind IN ('SESSION', 'API', 'SETTING', 'TERMINAL')
    AND t.revoked_at IS NULL AND NOT u.disabled`;

interface Found {
  caller: Caller;
  expiresAt: Date | null;
}

function refused(): WaggleError {
  return new WaggleError(
    'UNAUTHENTICATED',
    'This token or sign-in is unknown, expired or revoked. Sign in again, or use another token.',
  );
}

/** Says whose a token is. */
@Injectable()
export class Callers {
  /** Holds the look-ups themselves, so that a flush also drops those that began before it. */
  private readonly cache: LRUCache<string, Promise<Found>>;

  constructor(
    private readonly database: Database,
    invalidation: Invalidation,
    settings: Settings,
  ) {
    this.cache = new LRUCache({
      max: CACHED_TOKENS,
      ttl: settings.WAGGLE_TOKEN_CACHE_MS,
      ttlResolution: 0,
    });
    invalidation.listen(() => this.cache.clear());
  }

  async authenticate(token: string): Promise<Caller> {
    const digest = digestOf(token);
    let lookup = this.cache.get(digest);
    if (!lookup) {
      lookup = this.find(digest);
      this.cache.set(digest, lookup);
      lookup.catch(() => this.cache.delete(digest));
    }
    const { caller, expiresAt } = await lookup;
    if (expiresAt && expiresAt.getTime() <= Date.now()) throw refused();
    return caller;
  }

  private async find(digest: string): Promise<Found> {
    const [found] = await this.database.query<Found>(FIND, [digest]);
    if (!found) throw refused();
    return found;
  }
}
