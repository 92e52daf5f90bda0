import { accepts, CHROMIUM, NATS, POSTGRES, postgresOfMajor, REDIS, versionIn } from './catalog.js';

test.each([
  ['postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)', '15.18', POSTGRES, true],
  ['postgres (PostgreSQL) 14.12 (Ubuntu 14.12-0ubuntu0.22.04.1)', '14.12', POSTGRES, false],
  ['postgres (PostgreSQL) 18beta1', '18', POSTGRES, true],
  ['postgres (PostgreSQL) 16.2', '16.2', postgresOfMajor(15), false],
  ['Redis server v=7.0.15 sha=00000000:0 malloc=jemalloc-5.3.0 bits=64', '7.0.15', REDIS, true],
  ['Redis server v=6.0.16 sha=00000000:0 malloc=jemalloc-5.2.1 bits=64', '6.0.16', REDIS, false],
  ['nats-server: v2.10.4', '2.10.4', NATS, true],
  ['nats-server: v2.8.4', '2.8.4', NATS, false],
  ['Chromium 156.0.8078.73 built on Debian GNU/Linux 12', '156.0.8078.73', CHROMIUM, true],
])('%s is version %s', (text, version, need, accepted) => {
  expect(versionIn(text)).toBe(version);
  expect(accepts(need, version)).toBe(accepted);
});
