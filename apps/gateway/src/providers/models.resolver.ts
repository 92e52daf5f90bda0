import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Caller } from '@waggle/access';
import { PURPOSES, type Purpose } from '@waggle/contracts';
import { ModelDirectory } from '@waggle/models';
import { Allow, CurrentCaller } from '../guard/decorators.js';
import {
  ModelChoice,
  ModelInput,
  ModelOption,
  ModelPurpose,
  ModelTest,
  ProviderModel,
} from './provider.types.js';
import { Providers } from './providers.js';

@Resolver()
export class ModelsResolver {
  constructor(
    private readonly providers: Providers,
    private readonly directory: ModelDirectory,
  ) {}

  @Allow('signedIn')
  @Query(() => [ModelOption], { description: 'Empty while only the offline model is there.' })
  async models(): Promise<ModelOption[]> {
    const catalog = await this.directory.catalog();
    return catalog.models.map((model) => ({ id: model.id, label: catalog.labelOf(model) }));
  }

  @Allow('instanceAdmin')
  @Query(() => [ModelChoice], { description: 'One for each purpose.' })
  async modelChoices(): Promise<ModelChoice[]> {
    const catalog = await this.directory.catalog();
    return PURPOSES.map((purpose) => ({
      purpose,
      chosen: catalog.stored.choices[purpose],
      model: catalog.idFor(purpose),
    }));
  }

  @Allow('instanceAdmin')
  @Mutation(() => [ModelChoice], { description: 'Without a model, it withdraws the choice.' })
  async chooseModel(
    @CurrentCaller() caller: Caller,
    @Args('purpose', { type: () => ModelPurpose }) purpose: Purpose,
    @Args('model', { type: () => String, nullable: true }) model?: string | null,
  ): Promise<ModelChoice[]> {
    await this.providers.edit(caller, (editor) => editor.choose(purpose, model));
    return this.modelChoices();
  }

  @Allow('instanceAdmin')
  @Mutation(() => ProviderModel)
  async addModel(
    @CurrentCaller() caller: Caller,
    @Args('providerId', { type: () => ID }) providerId: string,
    @Args('input') input: ModelInput,
  ): Promise<ProviderModel> {
    const id = await this.providers.edit(caller, (editor) => editor.addModel(providerId, input));
    return this.providers.model(id);
  }

  @Allow('instanceAdmin')
  @Mutation(() => ProviderModel, {
    description: 'Replaces the settings of the model of that name.',
  })
  async updateModel(
    @CurrentCaller() caller: Caller,
    @Args('providerId', { type: () => ID }) providerId: string,
    @Args('input') input: ModelInput,
  ): Promise<ProviderModel> {
    const id = await this.providers.edit(caller, (editor) => editor.updateModel(providerId, input));
    return this.providers.model(id);
  }

  @Allow('instanceAdmin')
  @Mutation(() => Boolean, {
    description: 'Runs that name it fail from then on. The default can only be removed last.',
  })
  async removeModel(@CurrentCaller() caller: Caller, @Args('id') id: string): Promise<boolean> {
    await this.providers.edit(caller, (editor) => editor.removeModel(id));
    return true;
  }

  @Allow('instanceAdmin')
  @Mutation(() => ModelTest, { description: 'Makes one tiny call, from a router.' })
  testModel(@Args('id') id: string): Promise<ModelTest> {
    return this.providers.testModel(id);
  }
}
