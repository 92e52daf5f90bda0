/** The mock provider stands in for an engine: a test that fails is still an answer. */
const input = ({ model }) => ({ kind: 'searxng', baseUrl: model.url });

async function connected(world) {
  await world.root.query(
    'mutation ($input: SearchEngineInput!) { saveSearchEngine(input: $input) }',
    {
      input: input(world),
    },
  );
  return { kind: 'searxng' };
}

async function allowed({ root }) {
  await root.query('mutation { allowHost(host: "wiki.test") }');
  return { host: 'wiki.test' };
}

export const web = {
  searchEngines: { who: 'operator' },
  saveSearchEngine: { who: 'operator', given: (world) => ({ input: input(world) }) },
  testSearchEngineDraft: { who: 'operator', given: (world) => ({ input: input(world) }) },
  testSearchEngine: { who: 'operator', given: connected },
  removeSearchEngine: { who: 'operator', given: connected },
  allowedHosts: { who: 'operator' },
  allowHost: { who: 'operator', given: () => ({ host: 'wiki.test' }) },
  disallowHost: { who: 'operator', given: allowed },
};
