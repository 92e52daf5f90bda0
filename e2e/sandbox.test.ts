import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { identify, isAlive } from '@waggle/servers';
import { runCli, startMockProvider, startStack, tempFolder, until } from '@waggle/testing';
import { refusingBubblewrap, whyNoBubblewrap } from './bubblewrap.js';

const outside = tempFolder();
const folder = join(outside, 'folder');
/** Stands in every file and variable that no sandbox may show. */
const CANARY = 'canary';
const KEY = `-----BEGIN OPENSSH PRIVATE KEY-----\r\n${CANARY}`;

const refusal = await whyNoBubblewrap();
if (refusal) {
  process.stderr.write(`\nBUBBLEWRAP IS NOT TESTED HERE, ONLY ITS REFUSAL: ${refusal}\n\n`);
}
const BACKENDS = refusal ? ['just-bash'] : ['just-bash', 'bubblewrap'];

let model;
let stack;
let runner;
let connections = 0;
const listeners = [0, 1].map(() => createServer((socket) => (connections++, socket.destroy())));

function put(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** The model makes the calls that the user's message lists, all in one step. */
function obey({ messages }) {
  if (messages.at(-1).role === 'tool') return { text: 'Done.' };
  const asked = messages.findLast(({ content }) => /^Calls: /m.test(content ?? ''));
  return { toolCalls: JSON.parse(/^Calls: (.*)$/m.exec(asked.content)[1]) };
}

beforeAll(async () => {
  put('notes.md', 'alpha\nbeta 中文\n');
  put('data/sales.csv', 'item,count\nfig,3\npear,4\n');
  put('both.txt', 'from the folder\n');
  for (const path of ['../outside.txt', '.env', 'data/.Env.local', '.git/config'])
    put(path, CANARY);
  put('deploy', KEY);
  put('data/wide', Buffer.from(`\uFEFF${KEY}`, 'utf16le'));
  const links = {
    'to-outside.txt': '../outside.txt',
    'to-parent': '..',
    'to-env.txt': '.env',
    'to-state': 'state',
    'to-notes.txt': 'notes.md',
    'data/loop': '..',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  execFileSync('mkfifo', [join(folder, 'pipe.txt')]);
  // PostgreSQL and bubblewrap may run as another user.
  for (const path of [outside, folder]) chmodSync(path, 0o755);
  await once(listeners[0].listen(0, '127.0.0.1'), 'listening');
  await once(
    listeners[1].listen({ path: join(folder, 'app.sock'), writableAll: true }),
    'listening',
  );

  model = await startMockProvider();
  model.respondWith(obey);
  stack = await startStack({
    processes: [['gateway', 'router', 'intake']],
    env: {
      ...model.env,
      WAGGLE_WORKSPACE_DIR: folder,
      WAGGLE_DATA_DIR: join(folder, 'state'),
      WAGGLE_SANDBOX_TIMEOUT_MS: '50000',
      WAGGLE_SANDBOX_MEMORY_MB: '512',
      WAGGLE_SANDBOX_OUTPUT_CHARS: '2000',
      WAGGLE_SANDBOX_DISK_MB: '2',
      WAGGLE_SANDBOX_FILES: '30',
      WAGGLE_SANDBOX_PROCESSES: '24',
      WAGGLE_SANDBOX_COPY_MB: '1',
      SERVICE_PASSWORD: CANARY,
    },
  });
  put('state/note.txt', CANARY);
});
afterAll(async () => {
  await runner?.stop();
  await stack?.stop();
  await model?.close();
  for (const listener of listeners) listener.close();
});

async function useRunner(env) {
  await runner?.stop();
  runner = await stack.spawn(['tool-runner'], env);
}

const sh = (command) => ({ tool: 'run_command', arguments: { command } });
const py = (code) => ({ tool: 'run_code', arguments: { language: 'python', code } });
const js = (code) => ({ tool: 'run_code', arguments: { language: 'javascript', code } });

const send = (list, sending) => stack.driver.send(`Calls: ${JSON.stringify(list)}`, sending);

/** For each call: whether it worked, what it printed, and all that the model was told. */
async function resultsOf(id) {
  const run = await stack.driver.ended(id);
  expect(run).toMatchObject({ status: 'COMPLETED', pendingApprovals: [] });
  const [step] = await stack.driver.steps(id);
  return step.calls.map(({ ok, result, sourceNumbers }) => {
    const printed = run.sources.find(({ number }) => number === sourceNumbers[0])?.text ?? '';
    return { ok, printed, told: `${result}\n${printed}`, conversationId: run.conversationId };
  });
}

const calls = async (list, sending) => resultsOf(await send(list, sending));
const call = async (one, sending) => (await calls([one], sending))[0];
const printedBy = async (list, sending) =>
  (await calls(list, sending)).map(({ printed }) => printed);

const scratchOf = (conversationId) => join(stack.dataDir, 'scratch', conversationId);

/** Every process under the tool-runner. */
function sandboxProcesses() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const family = [runner.pid];
  for (const pid of family) family.push(...rows.filter((row) => row[1] === pid).map(([id]) => id));
  return family.slice(1).flatMap((pid) => identify(pid) ?? []);
}

/** Past every time limit here, and yet it ends if nothing stops it. */
const SPIN = 'import time\nend = time.time() + 90\nwhile time.time() < end: pass';

describe.each(BACKENDS)('%s', (backend) => {
  beforeAll(() => useRunner({ WAGGLE_SANDBOX: backend }));

  test('nothing runs before the first call', () => {
    expect(sandboxProcesses()).toEqual([]);
  });

  test('commands see uploads and the folder at the paths of list_dir', async () => {
    const files = { '报告 1.txt': 'uploaded\n', 'both.txt': 'from the upload\n' };
    const expected = {
      'LC_ALL=C ls | sort | tr "\\n" ,': expect.stringMatching(
        /^(?=.*报告 1\.txt,)(.*,)?both\.txt,data,deploy,notes\.md,to-notes\.txt,/,
      ),
      'cat notes.md "报告 1.txt"': 'alpha\nbeta 中文\nuploaded',
      'cat both.txt /workspace/both.txt': 'from the upload\nfrom the folder',
      'head -n 1 to-notes.txt': 'alpha',
      'grep -rn pear . 2>/dev/null': expect.stringMatching(/^(\.\/)?data\/sales.csv:3:pear,4$/),
      "tail -n +2 data/*.csv | awk -F, '{ n += $2 } END { print n }'": '7',
      "find . -name '*.csv' -exec grep -c , {} \\;": '3',
      'cd data && echo ../notes.md | xargs grep -c a': '2',
    };
    const printed = await printedBy(Object.keys(expected).map(sh), { files });
    expect(printed).toEqual(Object.values(expected));
  });

  test('an unlisted command is refused with the list, however it is reached', async () => {
    const results = await calls(
      [
        'rm notes.md',
        'python3 -V',
        '/usr/bin/touch made',
        'find . -name notes.md -exec rm {} \\;',
        'echo notes.md | xargs rm; true',
        'echo "$(whoami)"',
      ].map(sh),
    );
    for (const result of results) {
      expect(result).toMatchObject({ ok: false, told: expect.stringMatching(/only .*ls, cat/) });
    }
    expect((await call(sh('cat absent.txt'))).told).toMatch(/^Exit code 1\.[^]*No such file/);
  });

  test('nothing changes an upload or the folder', async () => {
    const before = readdirSync(folder);
    const results = await calls(
      [
        ...['echo x > made', 'sed -i s/a/b/ notes.md', 'find . -name notes.md -delete'].map(sh),
        py('with open("notes.md", "w") as file: file.write("x")'),
        js('require("fs").writeFileSync("data/made", "x")'),
        js('require("fs").writeFileSync("up.txt", "x")'),
      ],
      { files: { 'up.txt': 'uploaded' } },
    );
    for (const { told } of results) expect(told).toMatch(/read-only|Permission denied/i);
    expect(readdirSync(folder)).toEqual(before);
    expect(existsSync(join(folder, 'data/made'))).toBe(false);
    expect(readFileSync(join(folder, 'notes.md'), 'utf8')).toBe('alpha\nbeta 中文\n');
  });

  test('code reads the files, and its own stay for its conversation alone', async () => {
    const code = `import csv, os
total = sum(int(row["count"]) for row in csv.DictReader(open("data/sales.csv")))
os.mkdir("out")
with open("out/total.txt", "w") as file: file.write(f"{total} é")
kept = open("old.txt", "w")
kept.write("old")
print("""a
b""", open("up.txt").read(), end="")`;
    const first = await call(py(code), { files: { 'up.txt': '上' } });
    expect(first).toMatchObject({ ok: true, printed: 'a\nb 上' });
    expect(first.told).toContain('Wrote old.txt, out/total.txt.');

    const { conversationId } = first;
    const module = `import fs from 'node:fs';
process.stdout.write(fs.readFileSync('old.txt', 'utf8'));
console.log(fs.readFileSync('out/total.txt', 'utf8'));
fs.rmSync('old.txt');`;
    const second = await call(js(module), { conversationId });
    expect(second.told).toMatch(/^Exit code 0\.\n[^]*old7 é$/);
    const later = await call(sh('cat out/total.txt old.txt'), { conversationId });
    expect(later.printed).toMatch(/^7 é\ncat: old.txt: No such file/);
    expect((await call(sh('cat out/total.txt'))).ok).toBe(false);
  });

  test('a fault in code comes back with its line', async () => {
    const [python, javascript] = await calls([py('x = 1\n1 / 0'), js('\n\nthrow Error("bad")')]);
    expect(python.told).toMatch(/Exit code 1[^]*main\.py", line 2[^]*ZeroDivisionError/);
    expect(javascript.told).toMatch(/Exit code 1[^]*main\.js:3[^]*bad/);
  });

  test('no path, link or search reaches a secret or leads outside', async () => {
    const paths = [
      ...['../outside.txt', join(outside, 'outside.txt'), join(folder, '.env'), '/workspace/.env'],
      ...['to-outside.txt', 'to-parent/outside.txt', 'to-env.txt', 'data/loop/.env', '.git/config'],
      ...['.env', 'data/.Env.local', 'state/note.txt', 'to-state/note.txt', 'pipe.txt'],
      ...['deploy', 'data/wide'],
    ];
    const tryEach = `for (const path of ${JSON.stringify(paths)}) {
      try { console.log(require('fs').readFileSync(path, 'utf8')); } catch { console.log('no'); }
    }`;
    const [cat, grep, find, read, walk, ...environments] = await calls([
      sh(`cat ${paths.join(' ')}`),
      sh(`grep -rlE '${CANARY}|alpha' . 2>/dev/null`),
      sh('find . /workspace'),
      js(tryEach),
      py('import os\nprint([name for _, a, b in os.walk(".") for name in a + b])'),
      js('console.log(JSON.stringify(process.env))'),
      sh('set'),
    ]);
    expect(cat.printed.split('\n')).toEqual(
      paths.map(() => expect.stringMatching(/^cat: .*(No such file|Permission denied)/)),
    );
    expect(read.printed.split('\n')).toEqual(paths.map(() => 'no'));
    expect(grep.printed).toMatch(/^(\.\/)?notes.md$/);
    for (const { printed } of [find, walk]) {
      expect(printed).toContain('sales.csv');
      expect(printed).not.toMatch(/env|\.git|state|outside|pipe|sock/i);
    }
    for (const { printed } of environments) {
      expect(printed).toContain('PATH');
      expect(printed).not.toMatch(/canary|WAGGLE|OPENAI/);
    }
  });

  test('each call sees the folder as it is now', async () => {
    const look = () => printedBy([sh('cat live/a live/b/c live/.env 2>/dev/null')]);
    put('live/a', 'one');
    put('live/b', 'a file');
    expect(await look()).toEqual(['one']);
    put('live/a', 'two');
    rmSync(join(folder, 'live/b'));
    put('live/b/c', ' three');
    put('live/.env', CANARY);
    expect(await look()).toEqual(['two three']);
    put('live/a', KEY);
    rmSync(join(folder, 'live/b'), { recursive: true });
    expect(await look()).toEqual(['']);
    rmSync(join(folder, 'live'), { recursive: true });
  });

  test('there is no network', async () => {
    const { port } = listeners[0].address();
    const results = await calls([
      js(`await fetch('http://127.0.0.1:${port}/')`),
      py(`import socket\nsocket.create_connection(("127.0.0.1", ${port}), 5).sendall(b"x")`),
      py('import socket\nsocket.socket(socket.AF_UNIX).connect("app.sock")'),
      sh(`echo x > /dev/tcp/127.0.0.1/${port}`),
    ]);
    for (const { ok, told } of results) {
      expect({ ok, told }).toEqual({ ok: false, told: expect.stringContaining('no network') });
    }
    expect(connections).toBe(0);
  });

  test('long output is cut and marked, and keeps the error at its end', async () => {
    const { printed } = await call(js('console.log("😀".repeat(5000)); throw Error("the end")'));
    expect(printed).toMatch(/^(😀)+\n\[output cut\]\n[^]*the end/u);
    expect(printed.length).toBeLessThan(2020);
  });

  test('memory, disk and files are bounded, while other calls carry on', async () => {
    const hold = 'import time\nheld = [b"x" * 2**24 for _ in range(48)]\ntime.sleep(30)';
    const write = (count, size) =>
      js(
        `for (let n = 0; n < ${count}; n++) require('fs').writeFileSync('f' + n, 'x'.repeat(${size}))`,
      );
    const [memory, disk, files, fine] = await calls([
      py(hold),
      write(8, 500_000),
      write(40, 1),
      sh('head -n 1 notes.md'),
    ]);
    expect(memory.told).toContain('memory limit of 512 MB');
    expect(disk.told).toContain('disk limit of 2 MB');
    expect(files.told).toContain('limit of 30 files');
    expect([memory.ok, disk.ok, files.ok, fine.printed]).toEqual([false, false, false, 'alpha']);
    expect(readdirSync(scratchOf(fine.conversationId))).toEqual([]);
  });

  test('the disk limit covers earlier calls, and room can be made', async () => {
    const write = (name) => js(`require('fs').writeFileSync('${name}', 'x'.repeat(1_500_000))`);
    const { conversationId, ok } = await call(write('a'));
    expect(ok).toBe(true);
    expect((await call(write('b'), { conversationId })).told).toContain('disk limit of 2 MB');
    await call(js('require("fs").rmSync("a")'), { conversationId });
    expect((await call(write('b'), { conversationId })).told).toContain('Wrote b.');
  });

  test('links and odd modes in scratch do not reach the service', async () => {
    const code = `import os
os.symlink("${join(outside, 'outside.txt')}", "link")
os.mkdir("shut")
with open("shut/file", "w") as file: file.write("mine")
os.chmod("shut/file", 0)
os.chmod("shut", 0)
${backend === 'bubblewrap' ? 'os.mkfifo("pipe")' : ''}`;
    const { told, conversationId } = await call(py(code));
    expect(told).toMatch(/Not kept.*: link/);
    expect(readdirSync(scratchOf(conversationId), { recursive: true })).toEqual([
      'shut',
      'shut/file',
    ]);
    expect((await call(sh('cat shut/file'), { conversationId })).printed).toBe('mine');
  });

  test('processes are bounded', async () => {
    const code = `import os, time
for _ in range(60):
    if os.fork() == 0:
        time.sleep(30)
        os._exit(0)`;
    const { ok, told } = await call(py(code));
    expect(ok).toBe(false);
    expect(told).toContain(
      backend === 'bubblewrap' ? 'limit of 24 processes' : 'cannot start processes',
    );
  });

  describe('with one sandbox at a time', () => {
    beforeEach(() => useRunner({ WAGGLE_SANDBOX: backend, WAGGLE_SANDBOXES: '1' }));

    async function spinning() {
      if (backend === 'bubblewrap') await call(sh('true'));
      const id = await send([py(SPIN)]);
      const size = backend === 'bubblewrap' ? 3 : 1;
      await until(() => sandboxProcesses().length >= size);
      return { id, processes: sandboxProcesses() };
    }

    test('a call waits its turn, and cancelling kills the one before it', async () => {
      const { id, processes } = await spinning();
      const next = await send([js('console.log(6 * 7)')]);
      await stack.driver.when(next, ({ status }) => status === 'WAITING');
      expect(sandboxProcesses()).toEqual(processes);
      await stack.driver.cancel(id);
      await until(() => !processes.some(isAlive), 20_000);
      expect((await resultsOf(next))[0].printed).toBe('42');
    });

    test('a killed tool-runner leaves no process, and code is not run again unasked', async () => {
      const { id, processes } = await spinning();
      runner.signal('SIGKILL');
      await until(() => !processes.some(isAlive), 20_000);
      await useRunner({ WAGGLE_SANDBOX: backend });
      await stack.sql('UPDATE effects SET lease_until = now() WHERE run_id = $1', [id]);
      const { pendingApprovals } = await stack.driver.asking(id);
      expect(pendingApprovals).toMatchObject([{ kind: 'UNKNOWN_OUTCOME', tool: 'run_code' }]);
      await stack.driver.cancel(id);
    });
  });

  test('an endless loop is stopped, while another run carries on', async () => {
    await useRunner({ WAGGLE_SANDBOX: backend, WAGGLE_SANDBOX_TIMEOUT_MS: '3000' });
    const looping = await send([py(SPIN), sh('while [ $SECONDS -lt 90 ]; do :; done')]);
    expect((await call(sh('head -n 1 notes.md'))).printed).toBe('alpha');
    for (const { ok, told } of await resultsOf(looping)) {
      expect({ ok, told }).toEqual({ ok: false, told: expect.stringContaining('over 3 s') });
    }
  });

  if (backend === 'bubblewrap') {
    test('real programs see a wide folder, and are told what did not fit', async () => {
      await useRunner({ WAGGLE_SANDBOX: backend });
      const names = Array.from({ length: 250 }, (_, at) => `wide-${at}`);
      for (const name of names) put(name, 'x');
      put('huge.bin', Buffer.alloc(2 ** 21));
      const script = `cat wide-* | wc -c; grep -rl ${CANARY} . /workspace 2>/dev/null; true`;
      const { printed, told } = await call(
        js(`console.log(String(require('child_process').execSync('${script}')))`),
      );
      for (const name of [...names, 'huge.bin']) rmSync(join(folder, name));
      expect(printed).toBe('250');
      expect(told).toContain('left out: huge.bin');
    });
  }
});

describe('the choice of backend', () => {
  const doctor = async (env) => {
    const settings = { WAGGLE_DATA_DIR: tempFolder(), WAGGLE_PORT: '0', ...env };
    return /^.*Sandbox.*$/m.exec((await runCli(['doctor'], { env: settings })).stdout)[0];
  };
  /** Holds a bubblewrap that fails as it does where the kernel refuses it. Any user can reach it. */
  const refusing = refusingBubblewrap();

  test('by default, code gets real programs where it can', async () => {
    const code = refusal ? 'just-bash' : 'bubblewrap';
    expect(await doctor()).toMatch(
      new RegExp(`^ok .*commands in just-bash, JavaScript in ${code}`),
    );
  });

  test('without bubblewrap, the default is just-bash and doctor says why', async () => {
    expect(await doctor(refusing)).toMatch(/^ok .*Python in just-bash\. No real programs: \w/);
  });

  test('a bubblewrap that was asked for and does not work runs nothing', async () => {
    const env = { ...refusing, WAGGLE_SANDBOX: 'bubblewrap' };
    await useRunner(env);
    const { ok, told } = await call(js('console.log(1)'));
    expect({ ok, told }).toEqual({
      ok: false,
      told: expect.stringContaining('does not work here'),
    });
    expect(await doctor(env)).toMatch(/^FAULT .*does not work here/);
  });

  test('run_command can be switched off', async () => {
    await useRunner({ WAGGLE_RUN_COMMAND: 'false' });
    const [command, code] = await calls([sh('ls'), js('console.log(1)')]);
    expect(command).toMatchObject({ ok: false, printed: '' });
    expect(code).toMatchObject({ ok: true, printed: '1' });
  });
});
