import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { Failures } from './failures.js';
import { Refusals } from './refusals.js';
import type { GraphqlContext } from './visit.js';

/** Answers a failed HTTP route with its status and `{error: {code, message}}`. */
@Catch()
export class FailureFilter implements ExceptionFilter {
  constructor(
    private readonly failures: Failures,
    private readonly refusals: Refusals,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    // GraphQL's transports format their errors later, together with those of field resolvers.
    if (host.getType() !== 'http') throw error;

    const { visit } = host.switchToHttp().getRequest<Partial<GraphqlContext>>();
    void this.refusals.record(visit, [error]).then(() => this.answer(error, host));
  }

  private answer(error: unknown, host: ArgumentsHost): void {
    const { status, ...failure } = this.failures.describe(error);
    const response = host.switchToHttp().getResponse<Response>();
    if (response.headersSent) {
      response.destroy();
      return;
    }
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    response.status(status).type('json').json({ error: failure });
  }
}
