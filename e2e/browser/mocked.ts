import { jest } from '@jest/globals';
import { openBrowser, startMockProvider, startStack } from '@waggle/testing';
import { Workbench } from './workbench.js';

/**
 * Gives a test file one stack on the mock provider, and each of its tests a signed-in window at a
 * new conversation. The fields of the result are set by the time that a test runs.
 */
export function onMockedStack({ env, ...options } = {}) {
  jest.setTimeout(120_000);
  const world = {};
  const others = [];
  let storageState;

  beforeAll(async () => {
    world.model = await startMockProvider();
    world.stack = await startStack({ ...options, env: { ...world.model.env, ...env } });
    world.browser = await openBrowser();
    storageState = await Workbench.signedIn(world.browser, world.stack);
  }, 240_000);

  beforeEach(async () => {
    world.ui = await Workbench.open(world.browser, world.stack.url, { storageState });
    await world.ui.page.goto('/');
  });

  /** A further window, for this test, at the start page of someone from `stack.join`. */
  world.windowOf = async (person) => {
    const ui = await Workbench.open(world.browser, world.stack.url);
    others.push(ui);
    await ui.page.goto('/sign-in');
    await ui.enter(person, 'Sign in');
    await ui.page.waitForURL('**/w/*');
    return ui;
  };

  afterEach(async () => {
    world.model.respondWith(undefined);
    await Promise.all([world.ui, ...others.splice(0)].map((ui) => ui.close()));
  });

  afterAll(async () => {
    await world.browser?.close();
    await world.stack?.stop();
    await world.model?.close();
  });

  return world;
}

/** Holds a mock reply back until `open` is called. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

export function calling(tool, ...argumentSets) {
  return { toolCalls: argumentSets.map((given) => ({ tool, arguments: given })) };
}
