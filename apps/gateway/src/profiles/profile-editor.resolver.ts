import { Args, ID, Int, Mutation, Resolver } from '@nestjs/graphql';
import { ProfileEditor, Profiles, roleIn, type Caller } from '@waggle/access';
import { ModelDirectory } from '@waggle/models';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Profile, ProfileContent } from './profile.types.js';

function Revision(): ParameterDecorator {
  const description = 'If the draft is no longer at this revision, the answer is CONFLICT.';
  return Args('expectedRevision', { type: () => Int, nullable: true, description });
}

@Resolver()
export class ProfileEditorResolver {
  constructor(
    private readonly editor: ProfileEditor,
    private readonly profiles: Profiles,
    private readonly models: ModelDirectory,
  ) {}

  @Allow('signedIn')
  @Mutation(() => Profile, { description: 'Starts as a draft.' })
  async createProfile(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('content') content: ProfileContent,
  ): Promise<Profile> {
    roleIn(caller, workspaceId, 'ADMIN');
    if (content.model) await this.models.check(content.model);
    return this.editor.create(caller, workspaceId, content);
  }

  @Allow('signedIn')
  @Mutation(() => Profile, { description: 'Replaces the whole draft.' })
  async saveProfileDraft(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('content') content: ProfileContent,
    @Revision() revision: number | null,
  ): Promise<Profile> {
    await this.profiles.get(caller, id, 'ADMIN');
    if (content.model) await this.models.check(content.model);
    return this.editor.saveDraft(caller, id, content, revision);
  }

  @Allow('signedIn')
  @Mutation(() => Profile, { description: 'Makes the draft the next version, if it has changed.' })
  publishProfile(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Revision() revision: number | null,
  ): Promise<Profile> {
    return this.editor.publish(caller, id, revision);
  }

  @Allow('signedIn')
  @Mutation(() => Profile, {
    description:
      "Publishes an earlier version's content as the next one. A draft with changes of its own stays.",
  })
  restoreProfileVersion(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('number', { type: () => Int }) number: number,
  ): Promise<Profile> {
    return this.editor.restore(caller, id, number);
  }

  @Allow('signedIn')
  @Mutation(() => Profile, { description: "A new draft with this one's draft as its content." })
  copyProfile(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('name') name: string,
  ): Promise<Profile> {
    return this.editor.copy(caller, id, name);
  }

  @Allow('signedIn')
  @Mutation(() => Profile, {
    description: 'An archived profile runs nothing, and keeps its versions.',
  })
  archiveProfile(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('archived', { type: () => Boolean, defaultValue: true }) archived: boolean,
  ): Promise<Profile> {
    return this.editor.setArchived(caller, id, archived);
  }
}
