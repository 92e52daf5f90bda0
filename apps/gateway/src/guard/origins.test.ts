import { standingOf } from './origins.js';

const settings = {
  WAGGLE_PUBLIC_URL: 'http://waggle.example.org',
  WAGGLE_CORS_ORIGINS: ['https://app.example'],
};
const LOCAL = '127.0.0.1:8001';
const sameOrigin = { 'sec-fetch-site': 'same-origin' };

test.each([
  ['no browser', undefined, LOCAL, {}, 'own'],
  ['loopback', 'http://127.0.0.1:8001', LOCAL, {}, 'own'],
  ['localhost', 'http://localhost:8001', 'localhost:8001', sameOrigin, 'own'],
  ['IPv6', 'http://[::1]:8001', '[::1]:8001', {}, 'own'],
  ['a LAN address', 'http://192.168.1.5:8001', '192.168.1.5:8001', {}, 'own'],
  ['a LAN name', 'http://nas.local:8001', 'nas.local:8001', {}, 'own'],
  ['a TLS proxy that keeps the host', 'https://w.example', 'w.example', {}, 'own'],
  ['one that forwards it', 'https://w.example', LOCAL, { 'x-forwarded-host': 'w.example' }, 'own'],
  ['one that drops it', 'https://w.example', LOCAL, sameOrigin, 'own'],
  ['the public URL', 'http://waggle.example.org', LOCAL, {}, 'own'],
  ['a listed origin', 'https://app.example', LOCAL, {}, 'listed'],
  ['a look-alike of it', 'https://app.example.evil.example', LOCAL, {}, 'foreign'],
  ['another port', 'http://127.0.0.1:3000', LOCAL, {}, 'foreign'],
  ['another scheme', 'http://w.lan', 'w.lan', { 'sec-fetch-site': 'cross-site' }, 'foreign'],
  ['a sandboxed frame', 'null', LOCAL, {}, 'foreign'],
  ['a rebound name', 'http://evil.example:8001', 'evil.example:8001', sameOrigin, 'foreign'],
  [
    'a rebound look-alike',
    'http://localhost.evil.example',
    'localhost.evil.example',
    {},
    'foreign',
  ],
])('%s', (_, origin, host, more, standing) => {
  expect(standingOf({ origin, host, ...more }, settings)).toBe(standing);
});
