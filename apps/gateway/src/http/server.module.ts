import type { Server } from 'node:http';
import { Module, type NestModule, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { ExpressAdapter } from '@nestjs/platform-express';
import { packagePath, Settings } from '@waggle/platform';
import type { Express } from 'express';
import { ApiModule } from '../graphql/api.module.js';
import { Requests } from '../graphql/requests.js';
import { Sockets } from '../graphql/sockets.js';
import { crossOriginHeaders, securityHeaders } from './headers.js';
import { webPages } from './web-pages.js';

/** How long requests in hand may take to finish when the gateway stops. */
const GRACE_MS = 1000;

/** The order in which a request meets the parts of the gateway. */
@Module({ imports: [ApiModule] })
export class ServerModule implements NestModule, OnModuleInit, OnModuleDestroy {
  constructor(
    private readonly host: HttpAdapterHost<ExpressAdapter>,
    private readonly requests: Requests,
    private readonly sockets: Sockets,
    private readonly settings: Settings,
  ) {}

  private get app(): Express {
    return this.host.httpAdapter.getInstance();
  }

  private get server(): Server {
    return this.host.httpAdapter.getHttpServer();
  }

  /** Nest calls this before it adds the routes of controllers. */
  configure(): void {
    const secure = securityHeaders();
    this.server.requestTimeout = this.settings.WAGGLE_REQUEST_TIMEOUT_MS;
    this.server.keepAliveTimeout = this.settings.WAGGLE_IDLE_CONNECTION_MS;
    this.app.disable('x-powered-by').disable('etag');
    this.app.use(crossOriginHeaders(this.settings));
    this.app.all('/graphql', (request, response, next) =>
      this.requests.handle(request, response, next),
    );
    this.app.use((request, response, next) => {
      if (request.path === '/graphql') next();
      else secure(request, response, next);
    });
  }

  /** And this after them, and after Apollo's. */
  onModuleInit(): void {
    this.app.use(webPages(packagePath('dist/web')));
    this.server.on('upgrade', (request, stream, head) =>
      this.sockets.upgrade(request, stream, head),
    );
  }

  onModuleDestroy(): void {
    setTimeout(() => this.server.closeAllConnections(), GRACE_MS).unref();
  }
}
