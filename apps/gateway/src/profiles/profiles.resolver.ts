import { Args, ID, Int, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import {
  differences,
  fingerprintOf,
  Policies,
  Profiles,
  roleIn,
  type Caller,
  type Profile as Stored,
} from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { AfterCursor, First, numberCursor, paged, type After, type Page } from '../runs/paging.js';
import {
  Agent,
  Profile,
  ProfileDifference,
  ProfileDraft,
  ProfileVersion,
  ProfileVersionPage,
} from './profile.types.js';

@Resolver(() => Profile)
export class ProfilesResolver {
  constructor(
    private readonly store: Profiles,
    private readonly policies: Policies,
  ) {}

  @Allow('signedIn')
  @Query(() => [Agent], { description: "Those of the caller's jobs. A viewer has none." })
  async agents(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<Agent[]> {
    roleIn(caller, workspaceId);
    return (await this.policies.of(workspaceId)).agentsFor(caller.id);
  }

  @Allow('signedIn')
  @Query(() => [Profile], { description: 'Oldest first. Members see only published ones.' })
  profiles(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('archived', { type: () => Boolean, defaultValue: false }) archived: boolean,
  ): Promise<Profile[]> {
    return this.store.list(caller, workspaceId, archived);
  }

  @Allow('signedIn')
  @Query(() => Profile)
  profile(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Profile> {
    return this.store.get(caller, id);
  }

  @ResolveField(() => ProfileVersion, { nullable: true, description: 'What new runs use.' })
  async latest(@Parent() { id, published }: Stored): Promise<ProfileVersion | null> {
    return published ? this.store.version(id, published) : null;
  }

  @ResolveField(() => ProfileDraft, { nullable: true, description: 'Null except for admins.' })
  async draft(
    @CurrentCaller() caller: Caller,
    @Parent() profile: Stored,
  ): Promise<ProfileDraft | null> {
    if (roleIn(caller, profile.workspaceId) !== 'ADMIN') return null;
    const { draft: content, revision } = profile;
    const unpublished = (await this.latest(profile))?.fingerprint !== fingerprintOf(content);
    return { content, revision, unpublished };
  }

  @ResolveField(() => ProfileVersionPage, { description: 'Newest first.' })
  versions(
    @Parent() { id }: Stored,
    @First(20) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<ProfileVersion>> {
    const before = numberCursor(after, 2 ** 31 - 1);
    const load = (limit: number) => this.store.versionsBefore(id, before, limit);
    return paged(first, load, ({ number }) => number);
  }

  @Allow('signedIn')
  @Query(() => [ProfileDifference], {
    description: 'Between two versions. Without `to`, up to the draft, which only admins see.',
  })
  async profileDiff(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('from', { type: () => Int }) from: number,
    @Args('to', { type: () => Int, nullable: true }) to: number | null | undefined,
  ): Promise<ProfileDifference[]> {
    const { draft } = await this.store.get(caller, id, to == null ? 'ADMIN' : 'MEMBER');
    const contentOf = async (number: number) => (await this.store.version(id, number)).content;
    return differences(await contentOf(from), to == null ? draft : await contentOf(to));
  }
}
