import { Injectable, Module } from '@nestjs/common';
import { AccessModule, Changes, roleIn, type Caller, type Change } from '@waggle/access';
import { notFound, TOOLS_CHANGED, WaggleError, type SkillMode } from '@waggle/contracts';
import { Bus, Settings, storable } from '@waggle/platform';
import { Bundle, fileOf, inMemory } from './bundles/bundle.js';
import { checkDistinct, checkTotal, isLitter, refusal, storablePath } from './bundles/paths.js';
import {
  StoredBundles,
  type NamedBundle,
  type Shelf,
  type StoredBundle,
} from './bundles/stored-bundles.js';
import { newSkill } from './catalog/folders.js';
import { readSkill } from './catalog/skill.js';
import { skillsInUpload } from './catalog/uploaded.js';

export interface SkillEdit {
  name: string;
  /** Without `text`, the file is removed. Those that are not listed stay. */
  files: { path: string; text?: string | null }[];
  expectedRevision?: string | null;
}

export function skillShelf(workspaceId: string): Shelf {
  return { workspaceId, kind: 'skill' };
}

function nameTaken(names: string[], remedy: string): WaggleError {
  const some = names.slice(0, 10).join(', ');
  return new WaggleError('CONFLICT', `The workspace already has the skill ${some}. ${remedy}`);
}

function edited(bundle: Bundle, changes: SkillEdit['files']): Bundle {
  const texts = new Map(changes.map(({ path, text }) => [storablePath(path), text]));
  const hidden = [...texts.keys()].find(isLitter);
  if (hidden) throw refusal(`${hidden} would be a hidden file. Give it another name.`);
  const written = [...texts].flatMap(([path, text]) => (text == null ? [] : fileOf(path, text)));
  return new Bundle([...bundle.files.filter(({ path }) => !texts.has(path)), ...written]);
}

/** The skills that a workspace's admins keep. A broken one is stored too, so that it can be mended. */
@Injectable()
export class WorkspaceSkills {
  constructor(
    private readonly bundles: StoredBundles,
    private readonly changes: Changes,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  async get(caller: Caller, workspaceId: string, name: string): Promise<StoredBundle> {
    roleIn(caller, workspaceId, 'ADMIN');
    const [found] = await this.bundles.list(skillShelf(workspaceId), storable(name));
    if (!found) throw notFound('skill');
    return found;
  }

  async create(caller: Caller, workspaceId: string, name: string, mode: SkillMode): Promise<void> {
    roleIn(caller, workspaceId, 'ADMIN');
    const skill = await newSkill(name, mode, this.settings);
    await this.add(caller, workspaceId, [skill], 'Choose another name.');
  }

  /** Gives the names of the skills that the file held. */
  async upload(
    caller: Caller,
    workspaceId: string,
    file: { name: string; bytes: Buffer; replace: boolean },
  ): Promise<string[]> {
    roleIn(caller, workspaceId, 'ADMIN');
    const skills = await skillsInUpload(file.name, file.bytes, this.settings);
    const remedy = file.replace ? undefined : 'Choose to replace it, or rename yours.';
    await this.add(caller, workspaceId, skills, remedy);
    return skills.map(({ name }) => name);
  }

  /** Gives its name, which follows that in its contract. */
  async edit(caller: Caller, workspaceId: string, edit: SkillEdit): Promise<string> {
    const old = await this.get(caller, workspaceId, edit.name);
    const bundle = await inMemory(edited(old.bundle, edit.files));
    checkDistinct(bundle.files);
    checkTotal(bundle.files, this.settings);
    if (!bundle.file(old.entry)) {
      throw refusal(`A skill cannot do without ${old.entry}. Delete the skill instead.`);
    }
    const read = await readSkill(bundle, old.entry);
    const name = 'error' in read ? old.name : read.name;

    await this.change(caller, workspaceId, async ({ prisma, audit }, shelf, revisions) => {
      const expected = [old.revision, edit.expectedRevision ?? old.revision];
      if (expected.some((revision) => revision !== revisions.get(old.name))) {
        const message = 'Someone has changed this skill meanwhile. Copy your text, and reload.';
        throw new WaggleError('CONFLICT', message);
      }
      const isRenamed = name.toLowerCase() !== old.name;
      if (isRenamed && revisions.has(name.toLowerCase())) {
        throw nameTaken([name], 'Choose another name.');
      }
      if (isRenamed) await this.bundles.remove(prisma, shelf, [old.name]);
      await this.bundles.put(prisma, shelf, [{ name, entry: old.entry, bundle }]);
      const details = { fingerprint: bundle.id, was: isRenamed ? old.name : undefined };
      audit({ action: 'skill.changed', subject: name, details });
    });
    return name;
  }

  remove(caller: Caller, workspaceId: string, name: string): Promise<void> {
    return this.change(caller, workspaceId, async ({ prisma, audit }, shelf) => {
      if (!(await this.bundles.remove(prisma, shelf, [storable(name)]))) throw notFound('skill');
      audit({ action: 'skill.deleted', subject: name });
    });
  }

  /** Without a `remedy` for a name that is taken, the older skill is replaced. */
  private add(caller: Caller, workspaceId: string, skills: NamedBundle[], remedy?: string) {
    return this.change(caller, workspaceId, async ({ prisma, audit }, shelf, revisions) => {
      const exists = (name: string) => revisions.has(name.toLowerCase());
      const taken = skills.map(({ name }) => name).filter(exists);
      if (remedy && taken.length > 0) throw nameTaken(taken, remedy);
      const limit = this.settings.WAGGLE_WORKSPACE_SKILLS;
      if (revisions.size + skills.length - taken.length > limit) {
        const message = `A workspace can have ${limit} skills (WAGGLE_WORKSPACE_SKILLS).`;
        throw new WaggleError('QUOTA_EXCEEDED', message);
      }
      await this.bundles.put(prisma, shelf, skills);
      for (const { name, bundle } of skills) {
        const action = exists(name) ? 'skill.replaced' : 'skill.added';
        audit({ action, subject: name, details: { fingerprint: bundle.id } });
      }
    });
  }

  private async change(
    caller: Caller,
    workspaceId: string,
    work: (change: Change, shelf: Shelf, revisions: Map<string, string>) => Promise<void>,
  ): Promise<void> {
    const shelf = skillShelf(workspaceId);
    await this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) =>
      work(change, shelf, await this.bundles.revisions(change.prisma, shelf)),
    );
    this.bus.publish(TOOLS_CHANGED, workspaceId);
  }
}

const providers = [StoredBundles, WorkspaceSkills];

@Module({ imports: [AccessModule], providers, exports: providers })
export class SkillsModule {}
