import { Injectable } from '@nestjs/common';
import { notFound, type Grant } from '@waggle/contracts';
import { Database, Settings, type Sql } from '@waggle/platform';
import { LRUCache } from 'lru-cache';
import { Invalidation } from '../invalidation.js';
import type { Authority } from './authority.js';
import { Policy, type PolicyFacts } from './policy.js';
import type { Names } from './rules.js';

const CACHED_WORKSPACES = 2000;

const LOAD = `
  SELECT authority_version AS version, second_person::text AS "secondPerson",
    (SELECT coalesce(json_agg(json_build_object('id', user_id, 'role', role, 'jobs', jobs)), '[]')
      FROM memberships JOIN users u ON u.id = user_id
      WHERE workspace_id = w.id AND NOT u.disabled) AS members,
    (SELECT coalesce(json_agg(content ORDER BY name), '[]') FROM jobs WHERE workspace_id = w.id) AS jobs,
    (SELECT coalesce(json_agg(content ORDER BY name), '[]') FROM packs WHERE workspace_id = w.id) AS packs,
    (SELECT coalesce(json_agg(json_build_object('id', p.id, 'name', v.name, 'version', v.number,
        'fingerprint', v.fingerprint, 'description', v.description, 'job', v.job,
        'skills', v.skills, 'model', v.model, 'plugin', p.plugin, 'narrowing', p.narrowing)), '[]')
      FROM profiles p JOIN profile_versions v ON v.profile_id = p.id AND v.number = p.published
      WHERE p.workspace_id = w.id AND NOT p.archived) AS profiles
  FROM workspaces w WHERE id = $1::uuid`;

export async function loadPolicy(sql: Sql, workspaceId: string): Promise<Policy> {
  const [facts] = await sql.query<PolicyFacts>(LOAD, [workspaceId]);
  if (!facts) throw notFound('workspace');
  return new Policy(facts);
}

/** Each workspace's policy, from a cache that every change flushes. */
@Injectable()
export class Policies {
  /** Holds the look-ups themselves, so that a flush also drops those that began before it. */
  private readonly cache: LRUCache<string, Promise<Policy>>;
  private readonly loaded = new LRUCache<string, Policy>({ max: CACHED_WORKSPACES });

  constructor(
    private readonly database: Database,
    invalidation: Invalidation,
    settings: Settings,
  ) {
    const ttl = settings.WAGGLE_TOKEN_CACHE_MS;
    this.cache = new LRUCache({ max: CACHED_WORKSPACES, ttl, ttlResolution: 0 });
    invalidation.listen(() => this.cache.clear());
  }

  /** May be a moment out of date. It is the same object for as long as nothing changes. */
  of(workspaceId: string): Promise<Policy> {
    let lookup = this.cache.get(workspaceId);
    if (!lookup) {
      lookup = this.current(this.database, workspaceId);
      this.cache.set(workspaceId, lookup);
      lookup.catch(() => this.cache.delete(workspaceId));
    }
    return lookup;
  }

  /** Asks PostgreSQL before it refuses, since news of a grant may still be on its way. */
  async authority(
    { workspaceId, personId }: { workspaceId: string; personId: string },
    grants: Grant[],
    wanted?: Names,
  ): Promise<Authority> {
    const cached = (await this.of(workspaceId)).authority(personId, grants);
    if (wanted ? cached.rule(wanted).allowed : !cached.refusal) return cached;
    return (await this.current(this.database, workspaceId)).authority(personId, grants);
  }

  /** The policy in force, by its version in PostgreSQL. For whatever cannot be taken back. */
  async current(sql: Sql, workspaceId: string): Promise<Policy> {
    const known = this.loaded.get(workspaceId);
    const unchanged =
      known &&
      (await sql.query('SELECT FROM workspaces WHERE id = $1 AND authority_version = $2', [
        workspaceId,
        known.version,
      ]));
    if (known && unchanged?.length) return known;
    const policy = await loadPolicy(sql, workspaceId);
    this.loaded.set(workspaceId, policy);
    return policy;
  }
}
