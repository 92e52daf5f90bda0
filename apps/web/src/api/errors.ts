import { CombinedGraphQLErrors, ServerError } from '@apollo/client';
import { t } from 'i18next';

/** The `extensions.code` of an expected failure. */
export function codeOf(error: unknown): unknown {
  return CombinedGraphQLErrors.is(error) ? error.errors[0]?.extensions?.code : undefined;
}

export function describeError(error: unknown): string {
  if (CombinedGraphQLErrors.is(error)) return error.errors[0]?.message ?? error.message;
  if (ServerError.is(error)) return describeRefusal(error.statusCode, error.bodyText);
  // What fetch throws when nothing answers.
  if (error instanceof TypeError) return t('errors.unreachable');
  return error instanceof Error ? error.message : String(error);
}

/** From a plain HTTP route, and from GraphQL. */
type Refusal = { error: { message: string } } | { errors: [{ message: string }] };

/** Waggle explains a refusal in JSON; a proxy in front of it may send anything. */
export function describeRefusal(status: number, body: string): string {
  try {
    const refusal = JSON.parse(body) as Refusal;
    return ('error' in refusal ? refusal.error : refusal.errors[0]).message;
  } catch {
    return t('errors.status', { status });
  }
}
