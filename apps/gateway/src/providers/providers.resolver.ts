import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { PRESETS } from '@waggle/models';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import { ModelInput, ModelTest, Provider, ProviderInput, ProviderKind } from './provider.types.js';
import { Providers } from './providers.js';

/** An argument of its own, because GraphQL's errors quote the whole of a faulty input object. */
export const ApiKey = () =>
  Args('apiKey', {
    type: () => String,
    nullable: true,
    description:
      'Empty for none. Left out, a stored key stays, for the same kind and base URL only.',
  });

@Resolver()
export class ProvidersResolver {
  constructor(private readonly service: Providers) {}

  @Allow('instanceAdmin')
  @Query(() => [Provider], { description: "The environment's first, then the oldest." })
  providers(): Promise<Provider[]> {
    return this.service.list();
  }

  @Allow('instanceAdmin')
  @Query(() => [ProviderKind])
  providerKinds(): ProviderKind[] {
    return Object.entries(PRESETS).map(([kind, preset]) => ({
      ...preset,
      kind,
      label: kind === 'compatible' ? 'OpenAI-compatible' : preset.label,
      needsKey: !preset.selfHosted,
    }));
  }

  @Allow('instanceAdmin')
  @Mutation(() => Provider, { description: "An instance's first model becomes its default." })
  async addProvider(
    @CurrentCaller() caller: Caller,
    @Args('input') input: ProviderInput,
    @ApiKey() apiKey?: string | null,
    @Args('model', { type: () => ModelInput, nullable: true }) model?: ModelInput | null,
  ): Promise<Provider> {
    const id = await this.service.edit(caller, (editor) =>
      editor.addProvider(input, apiKey, model),
    );
    return this.service.provider(id);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Provider)
  async updateProvider(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
    @Args('input') input: ProviderInput,
    @ApiKey() apiKey?: string | null,
  ): Promise<Provider> {
    await this.service.edit(caller, (editor) => editor.updateProvider(id, input, apiKey));
    return this.service.provider(id);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean, { description: 'Removes its models too, as `removeModel` does.' })
  async removeProvider(
    @CurrentCaller() caller: Caller,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<boolean> {
    await this.service.edit(caller, (editor) => editor.removeProvider(id));
    return true;
  }

  @Allow('instanceAdmin')
  @Mutation(() => ModelTest, {
    description: 'One tiny call with these settings, which are not saved. `id` lends a stored key.',
  })
  testProvider(
    @Args('input') input: ProviderInput,
    @Args('model', { description: 'What the provider calls it.' }) model: string,
    @ApiKey() apiKey?: string | null,
    @Args('id', { type: () => ID, nullable: true }) id?: string | null,
  ): Promise<ModelTest> {
    return this.service.testDraft({ id, input, apiKey, model });
  }
}
