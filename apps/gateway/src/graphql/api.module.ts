import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { Failures } from '../guard/failures.js';
import { GuardModule } from '../guard/guard.module.js';
import { Refusals } from '../guard/refusals.js';
import { apolloOptions } from './apollo.js';
import { Documents, DocumentsModule } from './documents.js';
import { EventStreams } from './event-streams.js';
import { Operations } from './operations.js';
import { Requests } from './requests.js';
import { Sockets } from './sockets.js';

/** /graphql, over HTTP, server-sent events and WebSocket. */
@Module({
  imports: [
    DocumentsModule,
    GuardModule,
    GraphQLModule.forRootAsync<ApolloDriverConfig>({
      driver: ApolloDriver,
      imports: [DocumentsModule, GuardModule],
      inject: [Documents, Failures, Refusals],
      useFactory: apolloOptions,
    }),
  ],
  providers: [EventStreams, Operations, Requests, Sockets],
  exports: [Requests, Sockets],
})
export class ApiModule {}
