import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { checkInstanceAdmin } from '@waggle/access';
import { WaggleError } from '@waggle/contracts';
import { AUDIENCE, visitHolder, type Audience } from './decorators.js';
import { Visits } from './visits.js';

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
    if (audience === 'anyone') return true;

    const caller = await holder.visit.authenticate();
    if (audience === 'instanceAdmin') checkInstanceAdmin(caller);
    return true;
  }
}
