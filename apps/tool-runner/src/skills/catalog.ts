import { hash } from 'node:crypto';
import { Injectable, type Type } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { SkillListing, SkillOrigin, ToolListing } from '@waggle/contracts';
import { isFault, type FoundSkill, type Skill } from '@waggle/skills';
import { LRUCache } from 'lru-cache';
import type { Offer } from '../offer.js';
import { PluginSkills } from '../plugins/plugin-skills.js';
import { BuiltInTools } from '../tools/built-in-tools.js';
import { BuiltInSkills, InstanceSkills } from './disk-origins.js';
import { listingOf, toolFor } from './listing.js';
import type { Held, Origin } from './origin.js';
import { StoredSkills } from './stored-origin.js';

/** Of two working skills with one name, that of the later origin holds. */
export const ORIGINS: Type<Origin>[] = [PluginSkills, BuiltInSkills, InstanceSkills, StoredSkills];

const CACHED_SKILLS = 50_000;

export interface Usable {
  skill: Skill;
  listing: ToolListing;
  /** What a `builtin_tool` skill calls. */
  tool?: Offer;
}

export interface Catalog {
  version: string;
  /** By name, the broken ones among them. */
  listings: SkillListing[];
  /** By the name of its tool. */
  usable: Map<string, Usable>;
}

type Group = Held & { origin: SkillOrigin };

interface Entry {
  listing: SkillListing;
  usable?: Usable;
}

function entryOf(found: FoundSkill, { origin, names = [] }: Group, tools: Offer[]): Entry {
  const { name, description, path } = found;
  const known = { name, description, path, origin, trigger: '', takesMessage: false };
  if ('error' in found) return { listing: { ...known, error: found.error } };

  const { trigger, version, mode, takesMessage } = found;
  const listing = { ...known, trigger, version, mode, takesMessage };
  try {
    const tool = toolFor(found, tools);
    const usable = { skill: found, tool, listing: listingOf(found, names, tool?.listing) };
    return { listing: { ...listing, tool: usable.listing }, usable };
  } catch (error) {
    if (!isFault(error)) throw error;
    return { listing: { ...listing, error: error.message } };
  }
}

/** A broken skill hides no other. */
function assemble(groups: Group[], tools: Offer[]): Omit<Catalog, 'version'> {
  const broken: SkillListing[] = [];
  const working = new Map<string, Required<Entry>>();
  for (const group of groups) {
    for (const found of group.skills) {
      const { listing, usable } = entryOf(found, group, tools);
      const key = listing.name.toLowerCase();
      const replaces = working.get(key)?.listing.origin;
      if (usable) working.set(key, { listing: { ...listing, replaces }, usable });
      else broken.push(listing);
    }
  }
  const entries = [...working.values()];
  const listings = [...entries.map(({ listing }) => listing), ...broken];
  return {
    listings: listings.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1)),
    usable: new Map(entries.map(({ usable }) => [usable.listing.name, usable])),
  };
}

/** The skills of each workspace, from all origins. Workspaces that have the same share one. */
@Injectable()
export class Catalogs {
  private readonly known = new LRUCache<string, Catalog>({ max: 500, maxSize: CACHED_SKILLS });

  constructor(
    private readonly modules: ModuleRef,
    private readonly tools: BuiltInTools,
  ) {}

  async of(workspaceId: string): Promise<Catalog> {
    const asked = ORIGINS.map(async (type) => {
      const origin = this.modules.get(type);
      return (await origin.held(workspaceId)).map((held) => ({ ...held, origin: origin.kind }));
    });
    const [tools, ...held] = await Promise.all([this.tools.offers(workspaceId), ...asked]);
    const groups = held.flat();
    const facts = [groups.map(({ stamp }) => stamp), tools.map(({ listing }) => listing)];
    const version = hash('sha1', JSON.stringify(facts));

    const catalog = this.known.get(version) ?? { version, ...assemble(groups, tools) };
    this.known.set(version, catalog, { size: catalog.listings.length + 1 });
    return catalog;
  }
}
