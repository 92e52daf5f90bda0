import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { checkInstanceAdmin } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import type { GraphQLResolveInfo } from 'graphql';
import { AUDIENCE, visitHolder, type Audience } from './decorators.js';
import { Visits } from './visits.js';

function operationOf(context: ExecutionContext): string {
  if (context.getType() !== 'http') return context.getArgByIndex<GraphQLResolveInfo>(3).fieldName;
  const { method, route } = context.getArgByIndex<{ method: string; route: { path: string } }>(0);
  return `${method} ${route.path}`;
}

/** Holds every root field and HTTP route to its `@Allow`. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly visits: Visits) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    if (context.getType() === 'rpc') return true;

    const audience = Reflect.getMetadata(AUDIENCE, context.getHandler()) as Audience | undefined;
    if (!audience) {
      throw new WaggleError('FORBIDDEN', 'This operation does not declare who may call it.');
    }
    const holder = visitHolder(context);
    holder.visit ??= this.visits.open(context.switchToHttp().getRequest());
    holder.visit.operation = operationOf(context);
    if (audience === 'anyone') return true;

    const caller = await holder.visit.authenticate();
    if (audience === 'instanceAdmin') checkInstanceAdmin(caller);
    return true;
  }
}
