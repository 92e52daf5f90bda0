import { unique } from '../world.js';

const providerInput = ({ model }) => ({
  name: unique('Provider'),
  kind: 'compatible',
  baseUrl: model.url,
});

async function provider(world) {
  const { root, model } = world;
  const { addProvider } = await root.query(
    'mutation ($input: ProviderInput!, $key: String) { addProvider(input: $input, apiKey: $key) { id } }',
    { input: providerInput(world), key: model.env.OPENAI_API_KEY },
  );
  const { addModel } = await root.query(
    'mutation ($id: ID!) { addModel(providerId: $id, input: {name: "first"}) { id } }',
    addProvider,
  );
  return { providerId: addProvider.id, modelId: addModel.id };
}

const withProvider = (given) => ({
  who: 'operator',
  given: async (world) => given(await provider(world), world),
});

export const providers = {
  model: { who: 'signedIn' },
  models: { who: 'signedIn' },
  providers: { who: 'operator' },
  providerKinds: { who: 'operator' },
  modelChoices: { who: 'operator' },
  chooseModel: { who: 'operator', given: () => ({ purpose: 'FAST' }) },
  addProvider: { who: 'operator', given: (world) => ({ input: providerInput(world) }) },
  testProvider: {
    who: 'operator',
    given: (world) => ({ input: providerInput(world), model: 'first' }),
  },
  updateProvider: withProvider(({ providerId: id }, world) => ({
    id,
    input: providerInput(world),
  })),
  removeProvider: withProvider(({ providerId: id }) => ({ id })),
  addModel: withProvider(({ providerId }) => ({ providerId, input: { name: 'second' } })),
  updateModel: withProvider(({ providerId }) => ({ providerId, input: { name: 'first' } })),
  removeModel: withProvider(({ modelId: id }) => ({ id })),
  testModel: withProvider(({ modelId: id }) => ({ id })),
};
