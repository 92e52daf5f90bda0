import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Header } from '@nestjs/common';
import { WaggleError } from '@waggle/contracts';
import { Bus, Database, Queues, Settings } from '@waggle/platform';
import { Allow } from '../guard/decorators.js';

@Controller()
export class HealthController {
  /** Requests that come together share one round of checks. */
  private checking?: Promise<string[]>;

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  @Allow('anyone')
  @Get('healthz')
  @Header('Cache-Control', 'no-store')
  alive() {
    return { status: 'alive' };
  }

  @Allow('anyone')
  @Get('readyz')
  @Header('Cache-Control', 'no-store')
  async ready() {
    this.checking ??= this.findWhatIsDown().finally(() => (this.checking = undefined));
    const down = await this.checking;
    if (down.length > 0) throw new WaggleError('UNAVAILABLE', `Not answering: ${down.join(', ')}.`);
    return { status: 'ready' };
  }

  private async findWhatIsDown(): Promise<string[]> {
    const checks = {
      PostgreSQL: this.database.query('SELECT 1'),
      Redis: this.queues.redis.ping(),
      router: this.bus.call('router.ping', {}),
      'tool-runner': this.bus.call('tools.ping', {}),
      intake: this.bus.call('intake.ping', {}),
    };
    const down = new Set(Object.keys(checks));
    const answers = Object.entries(checks).map(([name, check]) =>
      check.then(() => down.delete(name)),
    );
    const timeout = sleep(this.settings.WAGGLE_SERVER_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([Promise.allSettled(answers), timeout]);
    return [...down];
  }
}
