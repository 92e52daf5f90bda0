import { Args, ID, Query, Resolver } from '@nestjs/graphql';
import { AuditVerification, type Caller } from '@waggle/access';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  numberCursor,
  paged,
  pageType,
  type After,
  type Page,
} from '../runs/paging.js';
import { AuditEntry, AuditFilter, AuditVerdict } from './audit.types.js';
import { Excerpts } from './excerpts.js';

const AuditPage = pageType('AuditPage', () => AuditEntry);

function WorkspaceOrInstance(): ParameterDecorator {
  const description = "Without it, the instance's own log.";
  const pipe = { transform: (id: string | null) => id ?? undefined };
  return Args('workspaceId', { type: () => ID, nullable: true, description }, pipe);
}

function KeptHeads(): ParameterDecorator {
  const description = 'From earlier checks. The log must still hold them.';
  const pipe = { transform: (heads: string[] | null) => heads ?? [] };
  return Args('heads', { type: () => [String], nullable: true, description }, pipe);
}

/** A log that was tampered with must stay readable. */
function parsedDetails(text: string): unknown {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return { unreadable: text };
  }
}

@Resolver()
export class AuditResolver {
  constructor(
    private readonly excerpts: Excerpts,
    private readonly verification: AuditVerification,
  ) {}

  @Allow('signedIn')
  @Query(() => AuditPage, {
    description: 'Newest first. Admins see all; others what they did, and what they may see.',
  })
  async auditLog(
    @CurrentCaller() caller: Caller,
    @WorkspaceOrInstance() workspaceId: string | undefined,
    @Args('filter', { type: () => AuditFilter, nullable: true }) filter: AuditFilter | null,
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<AuditEntry>> {
    const excerpt = await this.excerpts.open(caller, workspaceId, filter ?? {});
    const load = (limit: number) => excerpt.newestBefore(numberCursor(after, Infinity), limit);
    const { items, next } = await paged(first, load, ({ seq }) => seq);
    return {
      items: items.map((each) => ({ ...each, details: parsedDetails(each.details) })),
      next,
    };
  }

  @Allow('signedIn')
  @Query(() => AuditVerdict, { description: 'Checks every entry of one log. For its admins.' })
  verifyAuditLog(
    @CurrentCaller() caller: Caller,
    @WorkspaceOrInstance() workspaceId: string | undefined,
    @KeptHeads() heads: string[],
  ): Promise<AuditVerdict> {
    return this.verification.ofOne(caller, workspaceId, heads);
  }

  @Allow('instanceAdmin')
  @Query(() => [AuditVerdict], { description: "Checks the instance's log and every workspace's." })
  verifyAllAuditLogs(
    @CurrentCaller() caller: Caller,
    @KeptHeads() heads: string[],
  ): Promise<AuditVerdict[]> {
    return this.verification.ofAll(caller, heads);
  }
}
