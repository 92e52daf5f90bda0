import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { CliProcess, runCli, tempFolder, until } from '@waggle/testing';

const RUNS = 'query ($id: ID!) { runs(workspaceId: $id) { items { id message } } }';

/** The built command as a client of the stack, in a working folder of its own. */
export function clientOf(stack, env = {}) {
  const cwd = tempFolder();
  const options = { cwd, env: { WAGGLE_URL: stack.url, WAGGLE_TOKEN: stack.token, ...env } };
  return {
    cwd,
    run: (...args) => runCli(args, options),
    pipe: (input, ...args) => runCli(args, { ...options, input }),
    start: (...args) => new CliProcess(args, options),
    async json(...args) {
      const { stdout, stderr } = await runCli([...args, '--json'], options);
      if (!stdout) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    runAsked: (text) =>
      until(async () => {
        const { runs } = await stack.client.query(RUNS, { id: stack.workspaceId });
        return runs.items.find(({ message }) => message === text);
      }),
  };
}

/** Passes connections on to `target`, until it is told to drop them. */
export async function startRelay(target) {
  const { hostname, port } = new URL(target);
  const sockets = new Set();
  const server = createServer((client) => {
    const upstream = connect(Number(port), hostname);
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => undefined));
    client.pipe(upstream).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const drop = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    drop,
    close() {
      server.close();
      drop();
    },
  };
}
