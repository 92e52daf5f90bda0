import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { LoopbackServer } from './loopback.js';

/** HTML, or whatever the function sends. */
export type MockPage = string | ((response: ServerResponse) => unknown);

/** A web site on loopback. */
export class MockSite extends LoopbackServer {
  readonly requests: { path: string; headers: IncomingHttpHeaders }[] = [];

  /** By path. Tests may add more later. */
  constructor(readonly pages: Record<string, MockPage>) {
    super();
  }

  /** The setting that lets Waggle read this site, and no other on loopback. */
  get env(): Record<string, string> {
    return { WAGGLE_ALLOWED_HOSTS: new URL(this.url).host };
  }

  protected async serve({ url = '', headers }: IncomingMessage, response: ServerResponse) {
    this.requests.push({ path: url, headers });
    const page = this.pages[new URL(url, this.url).pathname];
    if (typeof page === 'function') await page(response);
    else if (page === undefined) response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  }
}

export function startMockSite(pages: Record<string, MockPage> = {}): Promise<MockSite> {
  return new MockSite(pages).listen();
}
