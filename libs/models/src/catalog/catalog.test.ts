import fc from 'fast-check';
import { Cached } from './cached.js';
import { ENVIRONMENT, modelId, parseModelId } from './model-id.js';

test.each(['gpt-6', 'qwen3:8b', 'meta/llama:free', '@cf/meta/llama', 'ft:gpt-4o:acme::a1b2'])(
  "%s is the environment's, under its plain name",
  (name) => {
    expect(modelId(ENVIRONMENT, name)).toBe(name);
    expect(parseModelId(name)).toEqual({ providerId: ENVIRONMENT, name });
  },
);

test('an id gives its provider and name back', () => {
  const providerIds = fc.constantFrom(ENVIRONMENT, 'a', 'office-gpu-2');
  const names = fc.stringMatching(/^[a:/@-]{1,8}$/);
  const roundTrip = fc.property(providerIds, names, (providerId, name) => {
    expect(parseModelId(modelId(providerId, name))).toEqual({ providerId, name });
  });
  fc.assert(roundTrip, { seed: 4, numRuns: 500 });
});

test('a cached value is loaded once, and stays one object while it is unchanged', async () => {
  let loads = 0;
  const cached = new Cached(async () => {
    loads += 1;
    return { models: [] };
  }, 60_000);
  const [first] = await Promise.all([cached.get(), cached.get()]);
  await cached.get();
  expect(loads).toBe(1);
  cached.flush();
  expect(await cached.get()).toBe(first);
  expect(loads).toBe(2);
});

test('a look-up from before a flush is not kept, and the last value outlives an outage', async () => {
  const loads = [];
  const load = () => new Promise((resolve, reject) => loads.push({ resolve, reject }));
  const cached = new Cached(load, 60_000);
  const early = cached.get();
  cached.flush();
  const late = cached.get();
  loads[1].resolve('new');
  await late;
  loads[0].resolve('old');
  await early;

  cached.flush();
  const inOutage = cached.get();
  loads[2].reject(new Error('down'));
  expect(await inOutage).toBe('new');
  const afterIt = cached.get();
  loads[3].resolve('newer');
  expect(await afterIt).toBe('newer');
});
