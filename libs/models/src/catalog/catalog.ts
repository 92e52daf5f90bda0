import {
  PURPOSES,
  WaggleError,
  type ListedModel,
  type ListedProvider,
  type Offering,
  type Purpose,
} from '@waggle/contracts';
import { ENVIRONMENT, MODEL_NAME, parseModelId } from './model-id.js';

const NOTHING: Offering = { providers: [], choices: {} };

/** The providers and models of an instance at one moment: the environment's, then the stored. */
export class Catalog {
  readonly providers: ListedProvider[];
  private readonly byId: Map<string, ListedModel>;

  constructor(
    readonly stored: Offering = NOTHING,
    private readonly environment: Offering = NOTHING,
  ) {
    this.providers = [...environment.providers, ...stored.providers];
    const models = this.providers.flatMap((provider) => provider.models);
    this.byId = new Map(models.map((model) => [model.id, model]));
  }

  get models(): ListedModel[] {
    return [...this.byId.values()];
  }

  provider(id: string): ListedProvider | undefined {
    return this.providers.find((provider) => provider.id === id);
  }

  /** The environment's provider takes any name, with the default model's limits and no price. */
  find(id: string): ListedModel | undefined {
    const listed = this.byId.get(id);
    if (listed) return listed;
    const { providerId, name } = parseModelId(id);
    const sample = this.environment.providers[0]?.models[0];
    if (!sample || providerId !== ENVIRONMENT || !MODEL_NAME.test(name)) return undefined;
    const same = this.models.find((each) => each.providerId === ENVIRONMENT && each.name === name);
    return same ?? { ...sample, id, name, price: undefined };
  }

  /** For an id that someone has just chosen. */
  check(id: string): ListedModel {
    const model = this.find(id);
    if (model) return model;
    const remedy = this.byId.size > 0 ? 'Choose one of those listed.' : 'No provider is set up.';
    const shown = JSON.stringify(id.slice(0, 250));
    throw new WaggleError('BAD_USER_INPUT', `There is no model ${shown}. ${remedy}`);
  }

  /** Nothing means the offline model. An admin's choice may name a model that is gone. */
  idFor(purpose: Purpose): string | undefined {
    const chosen = this.stored.choices[purpose] ?? this.environment.choices[purpose];
    return chosen ?? (purpose === 'default' ? this.models[0]?.id : this.idFor('default'));
  }

  /** The ids that serve some purpose, the default first. */
  get inUse(): string[] {
    return [...new Set(PURPOSES.flatMap((purpose) => this.idFor(purpose) ?? []))];
  }

  labelOf({ name, providerId }: ListedModel): string {
    return `${name} (${this.provider(providerId)?.name})`;
  }
}
