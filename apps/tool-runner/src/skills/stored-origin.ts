import { Injectable } from '@nestjs/common';
import {
  inBatches,
  readSkill,
  skillShelf,
  StoredBundles,
  type FoundSkill,
  type NamedBundle,
  type Shelf,
} from '@waggle/skills';
import { LRUCache } from 'lru-cache';
import type { Held, Origin } from './origin.js';

const CACHED_WORKSPACES = 500;

async function skillIn({ name, entry, bundle }: NamedBundle): Promise<FoundSkill> {
  const skill = await readSkill(bundle, entry);
  // Each goes by the name that it is stored under, also if it is too broken to state one.
  return 'error' in skill ? { ...skill, name } : skill;
}

/** A workspace's own skills. PostgreSQL says each time whether they have changed. */
@Injectable()
export class StoredSkills implements Origin {
  readonly kind = 'workspace';
  private readonly known = new LRUCache<string, { stamp: string; skills: Promise<FoundSkill[]> }>({
    max: CACHED_WORKSPACES,
  });

  constructor(private readonly bundles: StoredBundles) {}

  async held(workspaceId: string): Promise<Held[]> {
    const shelf = skillShelf(workspaceId);
    const stamp = await this.bundles.stamp(shelf);
    if (!stamp) return [];
    let known = this.known.get(workspaceId);
    if (known?.stamp !== stamp) {
      known = { stamp, skills: this.read(shelf) };
      this.known.set(workspaceId, known);
      known.skills.catch(() => this.known.delete(workspaceId));
    }
    return [{ stamp, skills: await known.skills }];
  }

  private async read(shelf: Shelf): Promise<FoundSkill[]> {
    return inBatches(await this.bundles.list(shelf), skillIn);
  }
}
