import type { Authority } from '@waggle/access';
import { terms, type SkillListing, type ToolListing } from '@waggle/contracts';
import { TextIndex } from '@waggle/knowledge';
import { LRUCache } from 'lru-cache';

export type WorkingSkill = SkillListing & { tool: ToolListing };

const CACHED_AUTHORITIES = 50;

/** What is asked for stands at the start or the end of a long message. */
const END_CHARS = 500;

/** The terms that a built-in skill must share with a message. One is too often chance. */
const CLEAR_MATCH = 2;

function textOf({ name, description, trigger }: SkillListing): string {
  return `${name} ${description} ${trigger}`;
}

function endsOf(text: string): string {
  return text.length > 2 * END_CHARS
    ? `${text.slice(0, END_CHARS)} ${text.slice(-END_CHARS)}`
    : text;
}

/** The skills that one authority allows. */
export class AllowedSkills {
  /** All but the built-in ones, by name. */
  readonly added: WorkingSkill[];
  private readonly builtIn: [WorkingSkill, Set<string>][];
  private readonly byName: Map<string, WorkingSkill>;
  private index?: TextIndex<WorkingSkill>;

  constructor(readonly all: WorkingSkill[]) {
    this.added = all.filter(({ origin }) => origin !== 'built_in');
    this.builtIn = all
      .filter(({ origin }) => origin === 'built_in')
      .map((skill) => [skill, new Set(terms(textOf(skill)))]);
    this.byName = new Map(all.map((skill) => [skill.name.toLowerCase(), skill]));
  }

  named(name: string): WorkingSkill | undefined {
    return this.byName.get(name.toLowerCase());
  }

  /** Best first: those that the text names in full, then by their words. Others are left out. */
  matching(text: string, limit: number): WorkingSkill[] {
    const query = endsOf(text);
    const compounds = query.match(/[a-z\d]+(?:[_.-][a-z\d]+)+/gi) ?? [];
    const named = [query.trim(), ...compounds].flatMap((word) => this.named(word) ?? []);
    this.index ??= new TextIndex(this.all, textOf);
    return [...new Set([...named, ...this.index.best(query, limit)])].slice(0, limit);
  }

  /** The built-in skills that the text is clearly about. */
  builtInFor(text: string): WorkingSkill[] {
    const words = [...new Set(terms(endsOf(text)))];
    return this.builtIn
      .filter(([, known]) => words.filter((word) => known.has(word)).length >= CLEAR_MATCH)
      .map(([skill]) => skill);
  }
}

/** The working skills of a workspace, at one version of its catalog. */
export class SkillShelf {
  private readonly skills: WorkingSkill[];
  private readonly byTool: Map<string, WorkingSkill>;
  private readonly allowed = new LRUCache<string, AllowedSkills>({ max: CACHED_AUTHORITIES });

  constructor(
    readonly version: string,
    listings: SkillListing[],
  ) {
    this.skills = listings.filter((skill): skill is WorkingSkill => skill.tool !== undefined);
    this.byTool = new Map(this.skills.map((skill) => [skill.tool.name, skill]));
  }

  /** Whoever may use it. */
  withTool(name: string): WorkingSkill | undefined {
    return this.byTool.get(name);
  }

  allowedBy(authority: Authority): AllowedSkills {
    let allowed = this.allowed.get(authority.hash);
    if (!allowed) {
      allowed = new AllowedSkills(
        this.skills.filter(({ tool }) => authority.rule(tool.names).allowed),
      );
      this.allowed.set(authority.hash, allowed);
    }
    return allowed;
  }
}
