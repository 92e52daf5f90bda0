import { Injectable } from '@nestjs/common';
import { Bus } from '@waggle/platform';

const CHANGED = 'access.changed';

/** Tells every process that who may do what has changed. */
@Injectable()
export class Invalidation {
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly bus: Bus) {
    bus.subscribe(CHANGED, () => this.notify());
    bus.onReconnect(() => this.notify());
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Call this after committing a change to a user, a token in use, a policy or a share. */
  announce(): void {
    this.notify();
    this.bus.publish(CHANGED, {});
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
