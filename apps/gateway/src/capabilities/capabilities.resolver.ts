import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import {
  BUILT_IN_JOBS,
  BUILT_IN_PACKS,
  Policies,
  roleIn,
  Rulebooks,
  type Caller,
  type Policy,
} from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Capabilities, JobInput, PackInput, SecondPerson } from './capability.types.js';

function withOrigin<Item extends { name: string }>(item: Item, builtIn: Item[]) {
  const original = builtIn.find(({ name }) => name === item.name);
  const origin = original === item ? 'BUILT_IN' : original ? 'CHANGED' : 'OWN';
  return { ...item, origin } as const;
}

function present(workspaceId: string, policy: Policy): Capabilities {
  const { rulebook, secondPerson } = policy;
  return {
    workspaceId,
    secondPerson,
    packs: [...rulebook.packs.values()].map((pack) => withOrigin(pack, BUILT_IN_PACKS)),
    jobs: [...rulebook.jobs.values()].map((job) => ({
      ...withOrigin(job, BUILT_IN_JOBS),
      memberManifest: policy.manifest(job.name, 'MEMBER'),
      adminManifest: policy.manifest(job.name, 'ADMIN'),
    })),
  };
}

@Resolver()
export class CapabilitiesResolver {
  constructor(
    private readonly policies: Policies,
    private readonly rulebooks: Rulebooks,
  ) {}

  @Allow('signedIn')
  @Query(() => Capabilities)
  async capabilities(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<Capabilities> {
    roleIn(caller, workspaceId, 'MEMBER');
    return present(workspaceId, await this.policies.of(workspaceId));
  }

  @Allow('signedIn')
  @Mutation(() => Capabilities, {
    description: 'Adds or replaces a pack. A cycle, conflict or unknown pack is refused by name.',
  })
  async savePack(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('pack') pack: PackInput,
  ): Promise<Capabilities> {
    return present(workspaceId, await this.rulebooks.savePack(caller, workspaceId, pack));
  }

  @Allow('signedIn')
  @Mutation(() => Capabilities, { description: 'A built-in pack goes back to how it came.' })
  async deletePack(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
  ): Promise<Capabilities> {
    return present(workspaceId, await this.rulebooks.deletePack(caller, workspaceId, name));
  }

  @Allow('signedIn')
  @Mutation(() => Capabilities, { description: 'Adds or replaces a job.' })
  async saveJob(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('job') job: JobInput,
  ): Promise<Capabilities> {
    return present(workspaceId, await this.rulebooks.saveJob(caller, workspaceId, job));
  }

  @Allow('signedIn')
  @Mutation(() => Capabilities, { description: 'A built-in job goes back to how it came.' })
  async deleteJob(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
  ): Promise<Capabilities> {
    return present(workspaceId, await this.rulebooks.deleteJob(caller, workspaceId, name));
  }

  @Allow('signedIn')
  @Mutation(() => Capabilities, { description: 'It also holds for approvals that are waiting.' })
  async setSecondPerson(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('rule', { type: () => SecondPerson }) rule: keyof typeof SecondPerson,
  ): Promise<Capabilities> {
    return present(workspaceId, await this.rulebooks.setSecondPerson(caller, workspaceId, rule));
  }
}
