import { Args, ID, Query, Resolver } from '@nestjs/graphql';
import { Policies, roleIn, type Caller } from '@waggle/access';
import { notFound, type Grantable } from '@waggle/contracts';
import { Bus } from '@waggle/platform';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ToolAccess, type ToolRuling } from './capability.types.js';

type Subject = Omit<Grantable, 'risk'> & Partial<Grantable>;

/** Rules can be tried on a name before anything has it. */
function named(catalog: Grantable[], asked: string): Subject[] {
  const name = asked.trim().slice(0, 300);
  const found = catalog.filter((tool) => tool.name === name || tool.names.includes(name));
  if (found.length > 0) return found;
  const full = name.includes(':') ? name : `tool:${name}`;
  return [{ name, names: [...new Set([full, full.replace(/^(mcp:[^/]*)\/.*/, '$1')])] }];
}

@Resolver()
export class ToolAccessResolver {
  constructor(
    private readonly policies: Policies,
    private readonly bus: Bus,
  ) {}

  @Allow('signedIn')
  @Query(() => ToolAccess, {
    description:
      "Why an agent can, or can't, use each tool for a person. Only admins may ask about others.",
  })
  async toolAccess(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('personId', { type: () => ID, nullable: true }) given: string | null,
    @Args('profileId', { type: () => ID, nullable: true }) profileId: string | null,
    @Args('tool', { type: () => String, nullable: true }) tool: string | null,
  ): Promise<ToolAccess> {
    const personId = given ?? caller.id;
    roleIn(caller, workspaceId, personId === caller.id ? 'MEMBER' : 'ADMIN');
    const policy = await this.policies.of(workspaceId);
    if (!policy.members.has(personId)) throw notFound('member');
    const authority = policy.authority(personId, policy.agent(profileId).warrant.grants);

    function explain(subject: Subject): ToolRuling {
      const ruling = authority.rule(subject.names);
      const { risk = 'read' } = subject;
      const asked = { personId, risk, pack: ruling.by?.pack };
      const people = ruling.allowed && risk !== 'read' ? [...policy.members.keys()] : [];
      const approverIds = people.filter((id) => policy.mayApprove(id, asked));
      return { ...subject, ...ruling, approverIds };
    }

    const catalog = await this.bus.call('router.tools', { workspaceId });
    const tools = (tool?.trim() ? named(catalog, tool) : catalog).map(explain);
    return { refusal: authority.refusal, manifestHash: authority.hash, tools };
  }
}
