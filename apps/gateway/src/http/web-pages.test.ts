import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { webPages } from './web-pages.js';

const SCRIPT = 'console.log(1);\n'.repeat(500);
// Installed packages often lie below a folder whose name starts with a dot.
const folder = mkdtempSync(join(tmpdir(), '.web-'));
let server;

beforeAll(async () => {
  mkdirSync(join(folder, 'assets'));
  writeFileSync(join(folder, 'index.html'), 'the page');
  writeFileSync(join(folder, 'logo.svg'), '<svg/>');
  writeFileSync(join(folder, 'assets', 'main-a1b2.js'), SCRIPT);
  server = express().use(webPages(folder)).listen(0, '127.0.0.1');
  await once(server, 'listening');
});

afterAll(() => {
  server.close().closeAllConnections();
  rmSync(folder, { recursive: true });
});

const get = (path, options?) => fetch(`http://127.0.0.1:${server.address().port}${path}`, options);

test.each([
  ['/', 'the page'],
  ['/setup', 'the page'],
  ['/w/1/c/2?step=3.4', 'the page'],
  ['/logo.svg', '<svg/>'],
])('%s is served, and checked again each time', async (path, body) => {
  const response = await get(path);
  expect(await response.text()).toBe(body);
  expect(response.headers.get('cache-control')).toBe('public, max-age=0');
});

test('hashed assets are compressed and cached for long', async () => {
  const response = await get('/assets/main-a1b2.js', { headers: { 'accept-encoding': 'gzip' } });
  expect(await response.text()).toBe(SCRIPT);
  expect(response.headers.get('content-encoding')).toBe('gzip');
  expect(response.headers.get('cache-control')).toBe('public, max-age=31536000, immutable');
});

test.each([
  ['/assets/main-old.js', {}],
  ['/favicon.ico', {}],
  ['/api/nothing', {}],
  ['/v1/models', {}],
  ['/setup', { method: 'POST' }],
  ['/setup', { headers: { accept: 'application/json' } }],
])('%s with %j is not answered with the page', async (path, options) => {
  expect((await get(path, options)).status).toBe(404);
});
