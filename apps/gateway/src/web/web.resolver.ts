import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { allowHost, disallowHost, removeEngine } from '@waggle/search';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ModelTest } from '../providers/provider.types.js';
import { ApiKey } from '../providers/providers.resolver.js';
import { WebSetup } from './web-setup.js';
import { AllowedHost, SearchEngine, SearchEngineInput } from './web.types.js';

@Resolver()
export class WebResolver {
  constructor(private readonly setup: WebSetup) {}

  @Allow('instanceAdmin')
  @Query(() => [SearchEngine], { description: 'Every kind, connected or not.' })
  searchEngines(): Promise<SearchEngine[]> {
    return this.setup.engines();
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean, { description: 'Connects the engine of a kind, or changes it.' })
  saveSearchEngine(
    @CurrentCaller() caller: Caller,
    @Args('input') input: SearchEngineInput,
    @ApiKey() apiKey?: string | null,
  ): Promise<boolean> {
    return this.setup.save(caller, input, apiKey);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean)
  removeSearchEngine(
    @CurrentCaller() caller: Caller,
    @Args('kind') kind: string,
  ): Promise<boolean> {
    return this.setup.edit(caller, (edit) => removeEngine(edit, kind));
  }

  @Allow('instanceAdmin')
  @Mutation(() => ModelTest, { description: 'One search on a connected engine.' })
  testSearchEngine(@Args('kind') kind: string): Promise<ModelTest> {
    return this.setup.test(kind);
  }

  @Allow('instanceAdmin')
  @Mutation(() => ModelTest, {
    description: 'One search with these settings, which are not saved.',
  })
  testSearchEngineDraft(
    @Args('input') input: SearchEngineInput,
    @ApiKey() apiKey?: string | null,
  ): Promise<ModelTest> {
    return this.setup.testDraft(input, apiKey);
  }

  @Allow('instanceAdmin')
  @Query(() => [AllowedHost])
  allowedHosts(): Promise<AllowedHost[]> {
    return this.setup.hosts();
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean, { description: 'A name, `*.name`, address or range; `:port` narrows.' })
  allowHost(@CurrentCaller() caller: Caller, @Args('host') host: string): Promise<boolean> {
    return this.setup.edit(caller, (edit) => allowHost(edit, host));
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean)
  disallowHost(@CurrentCaller() caller: Caller, @Args('host') host: string): Promise<boolean> {
    return this.setup.edit(caller, (edit) => disallowHost(edit, host));
  }
}
