import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import express, { type Request } from 'express';
import { Failures } from '../guard/failures.js';
import { GuardModule } from '../guard/guard.module.js';
import { Visits } from '../guard/visits.js';

@Module({
  imports: [
    GraphQLModule.forRootAsync<ApolloDriverConfig>({
      driver: ApolloDriver,
      imports: [GuardModule],
      inject: [Visits, Failures],
      useFactory: (visits: Visits, failures: Failures) => ({
        autoSchemaFile: true,
        graphiql: false,
        context: ({ req }: { req: Request }) => ({ visit: visits.open(req) }),
        formatError: (_, error) => failures.format(error),
      }),
    }),
  ],
})
export class ApiModule {
  constructor(private readonly host: HttpAdapterHost) {}

  configure(): void {
    this.host.httpAdapter.use('/graphql', express.json({ limit: '2mb' }));
  }
}
