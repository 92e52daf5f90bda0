import { HttpException, Injectable } from '@nestjs/common';
import { WaggleError, type ErrorCode } from '@waggle/contracts';
import { isDatabaseOutage, Log, newId } from '@waggle/platform';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';

/** What a client is told. */
export interface Failure {
  status: number;
  code: ErrorCode | 'INTERNAL_SERVER_ERROR';
  message: string;
}

const STATUSES: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  QUOTA_EXCEEDED: 402,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  RATE_LIMITED: 429,
  UNAVAILABLE: 503,
};

/** Nest's exceptions, and those that Express's middleware marks as fit to show. */
function statusOf(error: Error): number {
  if (error instanceof HttpException) return error.getStatus();
  return 'expose' in error && error.expose && 'status' in error ? Number(error.status) : 500;
}

export function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError
    ? rootCause(error.originalError)
    : error;
}

/** GraphQL's messages quote the value that they refuse, however long it is. */
function abridged(message: string): string {
  return message.length > 600 ? `${message.slice(0, 300)} ... ${message.slice(-300)}` : message;
}

/** The one place that decides what clients learn of an error, on every transport. */
@Injectable()
export class Failures {
  constructor(private readonly log: Log) {}

  describe(error: unknown): Failure {
    if (error instanceof WaggleError) {
      return { status: STATUSES[error.code], code: error.code, message: error.message };
    }
    if (error instanceof Error && statusOf(error) < 500) {
      const status = statusOf(error);
      const code = status === 404 ? 'NOT_FOUND' : 'BAD_USER_INPUT';
      return { status, code, message: error.message };
    }
    if (isDatabaseOutage(error)) {
      this.log.warn('A request could not reach PostgreSQL', { error });
      const message = 'The database cannot be reached. Try again in a moment.';
      return { status: 503, code: 'UNAVAILABLE', message };
    }
    const reference = newId();
    this.log.error('A request failed', { reference, error });
    const message = `Something went wrong on the server. Its log has the cause, under ${reference}.`;
    return { status: 500, code: 'INTERNAL_SERVER_ERROR', message };
  }

  format(error: unknown): GraphQLFormattedError {
    const cause = rootCause(error);
    const { locations, path } =
      error instanceof GraphQLError ? error : ({} as Partial<GraphQLError>);
    // GraphQL itself has refused the document, its variables or an argument.
    if (error instanceof GraphQLError && cause instanceof GraphQLError && (!path || cause.nodes)) {
      const code = error.extensions.code ?? 'BAD_USER_INPUT';
      return { message: abridged(error.message), locations, path, extensions: { code } };
    }
    const { message, code } = this.describe(cause);
    const more = cause instanceof WaggleError ? cause.extensions : undefined;
    return { message, locations, path, extensions: { ...more, code } };
  }
}
