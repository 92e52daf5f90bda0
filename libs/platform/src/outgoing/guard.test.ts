import { once } from 'node:events';
import { createServer } from 'node:http';
import { request } from 'undici';
import { isInRange } from './addresses.js';
import { allowsHost, hostRule } from './host-rules.js';
import { fetchThrough, guardedDispatcher, isPublicAddress, RefusedAddress } from './index.js';

describe('the address check, which connects to nothing', () => {
  test.each([
    ...['127.0.0.1', '127.8.9.1', '0.0.0.0', '10.1.2.3', '172.16.0.1', '172.31.255.255'],
    ...['192.168.1.1', '169.254.1.1', '100.64.0.1', '198.18.0.1', '224.0.0.1', '255.255.255.255'],
    ...['::', '::1', 'fe80::1', 'fe80::1%eth0', 'fd12::1', 'ff02::1', '::ffff:10.0.0.1'],
    ...['::ffff:7f00:1', '::7f00:1', '64:ff9b::a00:1', '2002:a00:1::', 'example.com', ''],
  ])('refuses "%s"', (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(['93.184.215.14', '172.32.0.1', '2a00:1450::1', '64:ff9b::5db8:d70e'])(
    'passes %s',
    (address) => expect(isPublicAddress(address)).toBe(true),
  );

  test('a range holds its own addresses only', () => {
    const addresses = ['10.9.8.7', '::ffff:10.0.0.1', '11.0.0.1', 'fd00::1'];
    const inside = addresses.filter((address) => isInRange(address, '10.0.0.0/8'));
    expect(inside).toEqual(['10.9.8.7', '::ffff:10.0.0.1']);
  });
});

describe('host rules', () => {
  test.each([
    [' Wiki.Example.com. ', 'wiki.example.com'],
    ['https://wiki.test:8443/', 'wiki.test:8443'],
    ['*.bücher.test', '*.xn--bcher-kva.test'],
    ['::1', '[::1]'],
    ['10.0.0.0/8', '10.0.0.0/8'],
    ...['', '*', 'a b', 'a.test/x', 'me@a.test', 'a.test:99999', '10.0.0.0/33'].map((bad) => [
      bad,
      undefined,
    ]),
  ])('reads "%s" as %s', (typed, rule) => expect(hostRule(typed)).toBe(rule));

  test.each([
    ['a.test', 'http://a.test.:81', true],
    ['a.test:443', 'https://a.test', true],
    ['a.test:443', 'http://a.test', false],
    ['a.test', 'http://b.a.test', false],
    ['*.a.test', 'http://b.a.test', true],
    ['*.a.test', 'http://ba.test', false],
  ])('%s for %s is %s', (rule, url, is) => expect(allowsHost([rule], new URL(url))).toBe(is));
});

// Every name resolves to this file's own server, so even a broken guard reaches nothing else.
describe('the guard', () => {
  const server = createServer((incoming, response) => {
    const location = new URL(incoming.url, 'http://any.test').searchParams.get('to');
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end('hello');
  }).on('connection', () => connections++);
  const dispatchers = [];
  let connections, lookups, port;

  function guard(...allowed) {
    const resolve = async (name) => (lookups.push(name), [{ address: '127.0.0.1', family: 4 }]);
    dispatchers.push(guardedDispatcher({ allowed, resolve }));
    return dispatchers.at(-1);
  }

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    ({ port } = server.address());
  });
  beforeEach(() => void ([connections, lookups] = [0, []]));
  afterEach(() => Promise.all(dispatchers.splice(0).map((each) => each.destroy())));
  afterAll(() => server.close());

  test.each([
    'http://inside.test',
    'https://inside.test',
    'http://127.0.0.1',
    'http://2130706433',
    'http://[::ffff:127.0.0.1]',
  ])('does not connect to %s', async (origin) => {
    const url = `${origin}:${port}/`;
    await expect(fetchThrough(guard())(url)).rejects.toBeInstanceOf(RefusedAddress);
    await expect(request(url, { dispatcher: guard() })).rejects.toBeInstanceOf(RefusedAddress);
    expect(connections).toBe(0);
  });

  test.each(['wiki.test', '*.test', '127.0.0.0/8'])('%s lets a host through', async (rule) => {
    const response = await fetchThrough(guard(rule))(`http://wiki.test:${port}/`);
    expect(await response.text()).toBe('hello');
    expect(lookups).toEqual(['wiki.test']);
  });

  test('a rule with a port opens no other', async () => {
    const attempt = fetchThrough(guard(`wiki.test:${port - 1}`))(`http://wiki.test:${port}/`);
    await expect(attempt).rejects.toBeInstanceOf(RefusedAddress);
  });

  test.each(['inside.test', '127.0.0.1'])('refuses a redirect to %s', async (host) => {
    const url = `http://wiki.test:${port}/?to=http://${host}:${port}/`;
    await expect(fetchThrough(guard('wiki.test'))(url)).rejects.toThrow(`${host}:${port} is not`);
    expect(connections).toBe(1);
  });
});
