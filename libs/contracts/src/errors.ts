export const ERROR_CODES = [
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'NOT_FOUND',
  'BAD_USER_INPUT',
  'CONFLICT',
  'QUOTA_EXCEEDED',
  'RATE_LIMITED',
  'UNAVAILABLE',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An expected failure. Its message is shown to users, so it says what happened and what to do. */
export class WaggleError extends Error {
  /** For a GraphQL client, beside the code. */
  readonly extensions?: object;

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions & { extensions?: object },
  ) {
    super(message, options);
    this.extensions = options?.extensions;
    this.name = 'WaggleError';
  }
}

/** Also the answer for what belongs to someone else, so that ids reveal nothing. */
export function notFound(what: string): WaggleError {
  return new WaggleError('NOT_FOUND', `There is no such ${what}, or you cannot see it.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
