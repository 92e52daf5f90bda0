import { Injectable } from '@nestjs/common';
import { checked, WaggleError, type Narrowing } from '@waggle/contracts';
import { newId, Prisma } from '@waggle/platform';
import type { Caller } from '../caller.js';
import type { Policy } from '../capabilities/policy.js';
import { Changes, type WorkspaceChange } from '../changes.js';
import { fingerprintOf, PROFILE_TEXTS, ProfileContent } from './content.js';
import { profileOf, Profiles, type Profile } from './profiles.js';

const MAX_PROFILES = 500;

type Edit = (
  change: WorkspaceChange,
  profile: Profile,
) => Prisma.ProfileUpdateInput | Promise<Prisma.ProfileUpdateInput>;

function conflict(message: string): never {
  throw new WaggleError('CONFLICT', message);
}

async function checkRoom({ prisma }: WorkspaceChange, workspaceId: string): Promise<void> {
  if ((await prisma.profile.count({ where: { workspaceId, archived: false } })) >= MAX_PROFILES) {
    conflict(`A workspace can have ${MAX_PROFILES} profiles. Archive one first.`);
  }
}

function checkJob({ rulebook }: Policy, { job }: ProfileContent): void {
  if (rulebook.jobs.has(job)) return;
  const jobs = [...rulebook.jobs.keys()].join(', ');
  throw new WaggleError('BAD_USER_INPUT', `There is no job "${job}". The jobs are ${jobs}.`);
}

/** People and models choose an agent by its name. */
function checkCanGoLive(policy: Policy, id: string, content: ProfileContent): void {
  checkJob(policy, content);
  const plain = (name: string) => name.normalize('NFKC').toLowerCase();
  const twin = [...policy.profiles.values()].find(
    (other) => other.id !== id && plain(other.name) === plain(content.name),
  );
  if (twin) conflict(`Another published profile is named "${twin.name}". Rename or archive one.`);
  if (content.promptMode === 'REPLACE' && PROFILE_TEXTS.every((text) => !content[text])) {
    const message = 'A profile that replaces the base prompt needs at least one text.';
    throw new WaggleError('BAD_USER_INPUT', message);
  }
}

function checkRevision({ revision }: Profile, expected: number | null | undefined): void {
  if (expected == null || expected === revision) return;
  conflict(
    'Someone has changed this draft since you opened it. Open it again to see their change.',
  );
}

/** What admins do to profiles. Only publishing and archiving reach runs. */
@Injectable()
export class ProfileEditor {
  constructor(
    private readonly changes: Changes,
    private readonly profiles: Profiles,
  ) {}

  create(caller: Caller, workspaceId: string, given: unknown): Promise<Profile> {
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', async (change) => {
      const { prisma, policy } = change;
      const draft = checked(ProfileContent, given);
      checkJob(policy, draft);
      await checkRoom(change, workspaceId);
      const row = await prisma.profile.create({ data: { id: newId(), workspaceId, draft } });
      this.audit(change, 'draft.created', row.id, draft);
      return profileOf(row);
    });
  }

  async copy(caller: Caller, id: string, name: string): Promise<Profile> {
    const { workspaceId, draft } = await this.profiles.get(caller, id, 'ADMIN');
    return this.create(caller, workspaceId, { ...draft, name });
  }

  saveDraft(
    caller: Caller,
    id: string,
    given: unknown,
    revision?: number | null,
  ): Promise<Profile> {
    return this.edit(caller, id, (change, profile) => {
      checkRevision(profile, revision);
      const draft = checked(ProfileContent, given);
      checkJob(change.policy, draft);
      this.audit(change, 'draft.saved', id, draft);
      return { draft, revision: { increment: 1 } };
    });
  }

  /** A draft that equals the latest version makes no new one. */
  publish(caller: Caller, id: string, revision?: number | null): Promise<Profile> {
    return this.edit(caller, id, (change, profile) => {
      checkRevision(profile, revision);
      return this.addVersion(change, caller, profile, profile.draft);
    });
  }

  /** Publishes an earlier version's content as the next one. A draft with changes of its own stays. */
  restore(caller: Caller, id: string, number: number): Promise<Profile> {
    return this.edit(caller, id, async (change, profile) => {
      const { content } = await this.profiles.version(id, number);
      const isClean =
        change.policy.profiles.get(profile.id)?.fingerprint === fingerprintOf(profile.draft);
      const added = await this.addVersion(change, caller, profile, content, number);
      return isClean ? { ...added, draft: content, revision: { increment: 1 } } : added;
    });
  }

  setArchived(caller: Caller, id: string, archived: boolean): Promise<Profile> {
    return this.edit(caller, id, (change, profile) => this.archiving(change, profile, archived));
  }

  /** The same, as part of a larger change. */
  async archiveIn(change: WorkspaceChange, id: string, archived: boolean): Promise<void> {
    await this.editIn(change, id, (_, profile) => this.archiving(change, profile, archived));
  }

  /** Publishes a plugin's agent, and gives its id. An update keeps all but its words. */
  async provide(
    change: WorkspaceChange,
    caller: Caller,
    place: { workspaceId: string; plugin: string; enabled: boolean; id?: string },
    { narrowing, ...given }: ProfileContent & { narrowing: Narrowing },
  ): Promise<string> {
    const { workspaceId, plugin, enabled, id = newId() } = place;
    if (!place.id) {
      await checkRoom(change, workspaceId);
      const data = { id, workspaceId, plugin, draft: given, archived: !enabled };
      await change.prisma.profile.create({ data });
    }
    await this.editIn(change, id, async (_, profile) => {
      const { name, description, agents } = given;
      const words = { name, description, agents };
      const latest = profile.published && (await this.profiles.version(id, profile.published));
      const content = latest ? { ...latest.content, ...words } : given;
      const added = await this.addVersion(change, caller, { ...profile, archived: false }, content);
      return {
        ...added,
        narrowing,
        draft: { ...profile.draft, ...words },
        revision: { increment: 1 },
      };
    });
    return id;
  }

  private async archiving(change: WorkspaceChange, profile: Profile, archived: boolean) {
    if (profile.archived === archived) return {};
    const { id, published, draft } = profile;
    const latest = published && (await this.profiles.version(id, published));
    if (latest && !archived) checkCanGoLive(change.policy, id, latest.content);
    const action =
      `${latest ? 'profile' : 'draft'}.${archived ? 'archived' : 'unarchived'}` as const;
    this.audit(change, action, id, latest ? latest.content : draft);
    return { archived };
  }

  private async addVersion(
    change: WorkspaceChange,
    caller: Caller,
    { id, published, archived }: Profile,
    content: ProfileContent,
    restores?: number,
  ): Promise<Prisma.ProfileUpdateInput> {
    if (archived) conflict('This profile is archived. Bring it back first.');
    const fingerprint = fingerprintOf(content);
    if (change.policy.profiles.get(id)?.fingerprint === fingerprint) return {};
    checkCanGoLive(change.policy, id, content);

    const number = (published ?? 0) + 1;
    const skills = content.skills ?? Prisma.JsonNull;
    await change.prisma.profileVersion.create({
      data: { ...content, skills, profileId: id, number, fingerprint, publishedBy: caller.id },
    });
    this.audit(change, 'profile.published', id, content, { version: number, restores });
    return { published: number };
  }

  private async edit(caller: Caller, id: string, work: Edit): Promise<Profile> {
    const { workspaceId } = await this.profiles.get(caller, id, 'ADMIN');
    return this.changes.inWorkspace(caller, workspaceId, 'ADMIN', (change) =>
      this.editIn(change, id, work),
    );
  }

  private async editIn(change: WorkspaceChange, id: string, work: Edit): Promise<Profile> {
    const { profile: table } = change.prisma;
    const data = await work(change, profileOf(await table.findUniqueOrThrow({ where: { id } })));
    return profileOf(await table.update({ where: { id }, data }));
  }

  private audit(
    change: WorkspaceChange,
    action: `${'profile' | 'draft'}.${string}`,
    profileId: string,
    content: ProfileContent,
    more = {},
  ): void {
    const details = { profileId, job: content.job, fingerprint: fingerprintOf(content), ...more };
    change.audit({ action, subject: content.name, details });
  }
}
