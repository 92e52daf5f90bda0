import { Injectable } from '@nestjs/common';
import { Audit, Forbidden } from '@waggle/access';
import { GraphQLError, Kind } from 'graphql';
import { rootCause } from './failures.js';
import type { Visit } from './visit.js';

/** By its name in the schema, whatever alias the client gave it. */
function failedField(error: unknown): string | undefined {
  const node = error instanceof GraphQLError ? error.nodes?.[0] : undefined;
  return node?.kind === Kind.FIELD ? node.name.value : undefined;
}

/** Writes into the audit log what a signed-in person was refused, on every transport. */
@Injectable()
export class Refusals {
  constructor(private readonly audit: Audit) {}

  /** Takes the errors that a client is about to get. It never rejects. */
  async record(visit: Visit | undefined, errors: readonly unknown[] = []): Promise<void> {
    for (const error of errors) {
      const cause = rootCause(error);
      if (!(cause instanceof Forbidden) || !visit?.caller) continue;
      await this.audit.recordFolded({
        workspaceId: cause.workspaceId,
        actorId: visit.caller.id,
        action: 'access.refused',
        subject: failedField(error) ?? visit.operation,
        details: { reason: cause.message },
      });
    }
  }
}
