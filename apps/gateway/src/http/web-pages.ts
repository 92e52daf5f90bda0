import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WaggleError } from '@waggle/contracts';
import compression from 'compression';
import express, { Router, type Request } from 'express';

const NOT_A_PAGE = /^\/(api|assets|graphql|mcp|v1)(\/|$)|\.\w+$/i;

function asksForPage(request: Request): boolean {
  const reads = request.method === 'GET' || request.method === 'HEAD';
  return reads && !NOT_A_PAGE.test(request.path) && request.accepts('html') !== false;
}

/** Serves the built UI. Mount it after all routes, so that it compresses none of their answers. */
export function webPages(folder: string): Router {
  const files = { index: false, redirect: false };
  return Router()
    .use(compression())
    .use(
      '/assets', // Their names hold a hash of their contents.
      express.static(join(folder, 'assets'), { ...files, immutable: true, maxAge: '1y' }),
    )
    .use(express.static(folder, files))
    .use((request, response, next) => {
      if (!asksForPage(request)) return next();
      if (!existsSync(join(folder, 'index.html'))) {
        throw new WaggleError('UNAVAILABLE', 'The web UI is not built. Run "npm run build".');
      }
      response.sendFile('index.html', { root: folder });
    });
}
