import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { roleIn, type Caller } from '@waggle/access';
import type { SkillList, SkillTrial as Trial } from '@waggle/contracts';
import { Blobs, Bus, Settings, unpack } from '@waggle/platform';
import { isJsonObject, refusal } from '@waggle/skills';
import { JsonScalar } from '../graphql/scalars.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { Skill, SkillTrial } from './skill.types.js';

@Resolver()
export class SkillsResolver {
  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly settings: Settings,
  ) {}

  @Allow('signedIn')
  @Query(() => [Skill], { description: 'By name, whoever may use them, and the broken ones too.' })
  async skills(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
  ): Promise<Skill[]> {
    roleIn(caller, workspaceId);
    const reply = await this.bus.call('skills.list', { workspaceId });
    const { skills = [] } = await unpack<SkillList>(this.blobs, reply);
    return skills.map(({ tool, ...skill }) => ({ ...skill, parameters: tool?.parameters }));
  }

  @Allow('signedIn')
  @Mutation(() => SkillTrial, {
    description:
      'Runs a script or gives instructions, outside any conversation. For a skill that takes the message, the input is `{message}`.',
  })
  async trySkill(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
    @Args('input', { type: () => JsonScalar, nullable: true }) given: unknown,
  ): Promise<SkillTrial> {
    roleIn(caller, workspaceId, 'ADMIN');
    const input = given ?? {};
    if (!isJsonObject(input)) throw refusal('The input must be a JSON object.');
    const patience = this.settings.WAGGLE_TOOL_TIMEOUT_MS;
    const reply = await this.bus.call('skills.try', { workspaceId, name, input }, patience);
    const { ms, ...trial } = await unpack<Trial>(this.blobs, reply);
    return { ...trial, durationMs: ms };
  }
}
