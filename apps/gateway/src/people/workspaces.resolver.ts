import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { Workspaces, type Caller } from '@waggle/access';
import { Workspace, workspaceOf } from '../accounts/account.types.js';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  AfterCursor,
  First,
  FIRST_ID,
  idCursor,
  paged,
  pageType,
  type After,
  type Page,
} from '../runs/paging.js';
import { WorkspaceSummary } from './people.types.js';

const WorkspaceSummaryPage = pageType('WorkspaceSummaryPage', () => WorkspaceSummary);

@Resolver()
export class WorkspacesResolver {
  constructor(private readonly workspaces: Workspaces) {}

  @Allow('instanceAdmin')
  @Query(() => WorkspaceSummaryPage, { description: 'For instance admins. Oldest first.' })
  allWorkspaces(
    @First(50) first: number,
    @AfterCursor() after: After,
  ): Promise<Page<WorkspaceSummary>> {
    const load = (limit: number) => this.workspaces.listAll(idCursor(after, FIRST_ID), limit);
    return paged(first, load, ({ id }) => id);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Workspace, { description: 'For instance admins. The caller becomes its admin.' })
  async createWorkspace(@CurrentCaller() caller: Caller, @Args('name') name: string) {
    return workspaceOf(await this.workspaces.create(caller, name));
  }

  @Allow('signedIn')
  @Mutation(() => Workspace, { description: 'For its admins.' })
  async renameWorkspace(
    @CurrentCaller() caller: Caller,
    @Args('workspaceId', { type: () => ID }) workspaceId: string,
    @Args('name') name: string,
  ) {
    return workspaceOf(await this.workspaces.rename(caller, workspaceId, name));
  }
}
