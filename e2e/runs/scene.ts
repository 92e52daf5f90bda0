import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider, startStack, tempFolder } from '@waggle/testing';

const AGENTS = ['router', 'research', 'swarm'];

export const FILES = {
  'budget.md': 'The budget for the hive project is 18,000 euros.',
  'dates.md': 'The first harvest is planned for the ninth of June.',
  'team.md': 'Four keepers look after the twelve hives.',
};

export const call = (tool, given = {}) => ({ tool, arguments: given });
export const calls = (...toolCalls) => ({ toolCalls });
export const read = (path) => call('read_file', { path });
export const write = (path, content = 'Honey.\n') => call('write_file', { path, content });
export const plan = (...tasks) => calls(call('run_tasks', { tasks }));

export const contents = ({ messages }, role) =>
  messages.filter((message) => message.role === role).map(({ content }) => content);
export const ofType = (events, type) => events.filter((event) => event.type === type);

export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

/**
 * One stack and one mock provider for a file's tests. The services that call models have a process
 * of their own, so that `useRouter` can replace it.
 */
export function useScene({ env = {}, provider = {}, apart = false, files = {} } = {}) {
  const scene = {
    /** The result of the last tool call that the model has been told of. */
    lastResult: () => contents(scene.model.requests.at(-1), 'tool').at(-1),

    /** These runs' traces hold exactly the requests that the provider received in this test. */
    async expectExactTrace(...runs) {
      const steps = await Promise.all(runs.map(({ id }) => scene.driver.steps(id)));
      const sorted = (requests) => requests.map((each) => JSON.stringify(each, null, 1)).sort();
      const rebuilt = steps.flat().flatMap(({ request }) => request ?? []);
      expect(sorted(rebuilt)).toEqual(
        sorted([...scene.model.requests, ...scene.model.judgeRequests]),
      );
    },

    /** Other settings for the router, from the enclosing `describe` on. */
    useRouter(settings) {
      beforeAll(async () => {
        await scene.router.stop();
        scene.router = await scene.stack.spawn(AGENTS, settings);
      });
    },
  };

  beforeAll(async () => {
    scene.folder = join(tempFolder(), 'workspace');
    mkdirSync(scene.folder, { recursive: true });
    for (const [name, text] of Object.entries({ ...FILES, ...files })) {
      writeFileSync(join(scene.folder, name), text);
    }
    scene.model = await startMockProvider(provider);
    const others = ['gateway', 'tool-runner', 'intake'];
    scene.stack = await startStack({
      processes: [AGENTS, ...(apart ? others.map((name) => [name]) : [others])],
      env: {
        ...scene.model.env,
        WAGGLE_WORKSPACE_DIR: scene.folder,
        WAGGLE_MODEL_BACKOFF_MS: '20',
        ...env,
      },
    });
    [scene.router] = scene.stack.processes;
    scene.driver = scene.stack.driver;
  }, 180_000);

  afterEach(() => {
    scene.model.respondWith(undefined);
    scene.model.requests.length = 0;
    scene.model.judgeWith(undefined);
    scene.model.judgeRequests.length = 0;
    scene.model.aborted = 0;
    expect(scene.model.refusals.splice(0).filter((why) => why !== 'overflow')).toEqual([]);
  });

  afterAll(async () => {
    await scene.stack?.stop();
    await scene.model?.close();
  });
  return scene;
}
