import { startStack, until } from '@waggle/testing';

let stack;
beforeAll(async () => {
  stack = await startStack({ processes: [['gateway'], ['router', 'intake']] });
});
afterAll(() => stack?.stop());

test('a gateway comes back on its port', async () => {
  const [gateway] = stack.processes;
  const { pid, url } = gateway;
  await gateway.restart('SIGKILL');
  expect(gateway.pid).not.toBe(pid);
  expect(gateway.url).toBe(url);
});

test.each(['postgres', 'redis', 'nats'])('%s comes back on its port after a kill', async (name) => {
  const server = stack.servers[name];
  const { pid, url } = server;
  await server.stop('SIGKILL');
  await server.start();
  expect(server.pid).not.toBe(pid);
  expect(server.url).toBe(url);
  expect(await until(() => stack.sql('SELECT $1::int AS one', [1]))).toEqual([{ one: 1 }]);
});

test('serve ends with 0 on SIGTERM', async () => {
  const results = await Promise.all(stack.processes.map((each) => each.stop()));
  expect(results.map(({ code }) => code)).toEqual([0, 0]);
});
