import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Settings } from '@waggle/platform';
import express, { type NextFunction, type Request, type Response } from 'express';
import { OperationTypeNode } from 'graphql';
import { z } from 'zod';
import { Failures } from '../guard/failures.js';
import type { GraphqlContext } from '../guard/visit.js';
import { Visits } from '../guard/visits.js';
import type { Params } from './documents.js';
import { EventStreams } from './event-streams.js';
import { Operations } from './operations.js';

const params = z.object({
  query: z.string(),
  operationName: z.string().nullish(),
  variables: z.record(z.string(), z.unknown()).nullish(),
});

export function tooLarge(limit: number): string {
  return `The request is larger than the limit of ${limit} bytes. Send long text as a file.`;
}

function searchOf(request: Request): unknown {
  const search = Object.fromEntries(new URL(request.originalUrl, 'http://host').searchParams);
  try {
    return { ...search, variables: JSON.parse(search.variables || 'null') as unknown };
  } catch {
    throw new WaggleError('BAD_USER_INPUT', 'The parameter "variables" must be JSON.');
  }
}

/** Admits each HTTP request to /graphql, and then streams it or leaves it to Apollo. */
@Injectable()
export class Requests {
  private readonly readBody: (request: Request, response: Response) => Promise<unknown>;

  constructor(
    private readonly visits: Visits,
    private readonly operations: Operations,
    private readonly streams: EventStreams,
    private readonly failures: Failures,
    private readonly settings: Settings,
  ) {
    this.readBody = promisify(express.json({ limit: settings.WAGGLE_MAX_REQUEST_BYTES }));
  }

  async handle(request: Request, response: Response, toApollo: NextFunction): Promise<void> {
    response.setHeader('Cache-Control', 'no-store');
    response.setHeader('X-Content-Type-Options', 'nosniff');
    try {
      await this.route(request, response, toApollo);
    } catch (error) {
      const { status, code, message } = this.failures.describe(error);
      const limit = this.settings.WAGGLE_MAX_REQUEST_BYTES;
      const failure = { message: status === 413 ? tooLarge(limit) : message, extensions: { code } };
      response.status(status).json({ errors: [failure] });
    }
  }

  private async route(request: Request, response: Response, toApollo: NextFunction) {
    const visit = this.visits.open(request);
    const operation = this.operations.admit(await this.paramsOf(request, response));
    const { accept = '' } = request.headers;
    const takesStream = accept.includes('text/event-stream');
    const takesOnlyStream = takesStream && !accept.includes('json');

    if ('errors' in operation) {
      if (takesOnlyStream) await this.streams.serve(response, operation);
      else response.status(400).json(this.operations.format(operation));
      return;
    }
    if (operation.kind === OperationTypeNode.MUTATION && request.method !== 'POST') {
      throw new WaggleError('BAD_USER_INPUT', 'Send a mutation with POST.');
    }
    const isSubscription = operation.kind === OperationTypeNode.SUBSCRIPTION;
    if (isSubscription && !takesStream) {
      const message = 'A subscription needs "Accept: text/event-stream", or a WebSocket.';
      throw new WaggleError('BAD_USER_INPUT', message);
    }

    if (isSubscription || takesOnlyStream) {
      await this.streams.serve(response, await this.operations.start(operation, visit));
    } else {
      response.locals.context = { visit } satisfies GraphqlContext;
      toApollo();
    }
  }

  private async paramsOf(request: Request, response: Response): Promise<Params> {
    if (request.method === 'POST') await this.readBody(request, response);
    const given = params.safeParse(request.method === 'GET' ? searchOf(request) : request.body);
    if (given.success) return given.data;
    throw new WaggleError(
      'BAD_USER_INPUT',
      'POST one JSON object, as "Content-Type: application/json", with the text "query" and, ' +
        'if you need them, the object "variables" and the text "operationName".',
    );
  }
}
