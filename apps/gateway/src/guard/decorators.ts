import { createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import type { Caller } from '@waggle/access';
import type { GraphqlContext, Visit } from './visit.js';

export type Audience = 'anyone' | 'signedIn' | 'instanceAdmin';

export const AUDIENCE = Symbol('audience');

/**
 * Says who may call a query, mutation, subscription or HTTP route. One without it is refused.
 * The handler checks a role within a workspace itself, with `roleIn`.
 */
export function Allow(audience: Audience): MethodDecorator {
  return SetMetadata(AUDIENCE, audience);
}

/** The GraphQL context, or the request of an HTTP route. */
export function visitHolder(context: ExecutionContext): Partial<GraphqlContext> {
  return context.getArgByIndex(context.getType() === 'http' ? 0 : 2);
}

function fromVisit(pick: (visit: Visit) => unknown): () => ParameterDecorator {
  return createParamDecorator((_: unknown, context) => {
    const { visit } = visitHolder(context);
    if (!visit) throw new Error('This handler ran without the access guard.');
    return pick(visit);
  });
}

/** Gives the `Caller`, in controllers, resolvers and the field resolvers below them. */
export const CurrentCaller = fromVisit(({ caller }) => {
  if (!caller) throw new Error("A handler with @Allow('anyone') has no caller.");
  return caller;
});

/** Authenticates the credential again. Throws UNAUTHENTICATED once it is revoked or expired. */
export type Recheck = () => Promise<Caller>;

/** Gives a subscription its `Recheck`. */
export const CallerRecheck = fromVisit(
  (visit): Recheck =>
    () =>
      visit.authenticate(),
);

/**
 * Gives a subscription an `AbortSignal` for its end. A generator needs it to stop waiting, because
 * `return()` reaches it only at its next `yield`. What it throws after that is ignored.
 */
export const Ended = fromVisit((visit) => visit.ended);

/** Gives the `Visit`. */
export const CurrentVisit = fromVisit((visit) => visit);
