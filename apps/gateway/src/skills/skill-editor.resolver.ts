import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import type { SkillMode } from '@waggle/contracts';
import { isFault, textOf, WorkspaceSkills, type BundleFile } from '@waggle/skills';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { SkillFileInput, SkillModeEnum, SkillSource, type SkillFile } from './skill.types.js';

/** A larger file is data, which nobody edits in a browser. */
const EDITABLE_BYTES = 256 * 1024;

async function shown(file: BundleFile): Promise<SkillFile> {
  const { path, size: bytes } = file;
  try {
    return { path, bytes, text: bytes > EDITABLE_BYTES ? undefined : await textOf(file) };
  } catch (error) {
    if (!isFault(error)) throw error;
    return { path, bytes };
  }
}

@Resolver()
export class SkillEditorResolver {
  constructor(private readonly skills: WorkspaceSkills) {}

  @Allow('signedIn')
  @Query(() => SkillSource)
  async skillSource(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
  ): Promise<SkillSource> {
    const { bundle, entry, revision } = await this.skills.get(caller, workspaceId, name);
    const files = bundle.files.sort((a, b) => +(b.path === entry) - +(a.path === entry));
    return { name, revision, files: await Promise.all(files.map(shown)) };
  }

  @Allow('signedIn')
  @Mutation(() => SkillSource, { description: 'A copy of the built-in skill of that mode.' })
  async createSkill(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') given: string,
    @Args('mode', { type: () => SkillModeEnum }) mode: SkillMode,
  ): Promise<SkillSource> {
    const name = given.trim().normalize('NFC');
    await this.skills.create(caller, workspaceId, name, mode);
    return this.skillSource(caller, workspaceId, name);
  }

  @Allow('signedIn')
  @Mutation(() => SkillSource, {
    description: 'Writes or removes the listed files. A new `name` in its contract renames it.',
  })
  async saveSkill(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
    @Args('files', { type: () => [SkillFileInput] }) files: SkillFileInput[],
    @Args('expectedRevision', {
      type: () => ID,
      nullable: true,
      description: 'If the skill is no longer at this revision, the answer is CONFLICT.',
    })
    expectedRevision: string | null,
  ): Promise<SkillSource> {
    const saved = await this.skills.edit(caller, workspaceId, { name, files, expectedRevision });
    return this.skillSource(caller, workspaceId, saved);
  }

  @Allow('signedIn')
  @Mutation(() => Boolean)
  async deleteSkill(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
  ): Promise<boolean> {
    await this.skills.remove(caller, workspaceId, name);
    return true;
  }
}
