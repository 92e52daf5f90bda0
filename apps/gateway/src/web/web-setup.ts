import { Injectable } from '@nestjs/common';
import { Changes, type Caller } from '@waggle/access';
import { WaggleError, type ModelTest, type RequestOf } from '@waggle/contracts';
import type { Edit } from '@waggle/models';
import { Bus, canOpen, Secrets, Settings } from '@waggle/platform';
import {
  connectionOf,
  engineFrom,
  engineOf,
  ENGINES,
  enginesInUse,
  saveEngine,
  StoredWeb,
  type EngineInput,
} from '@waggle/search';
import type { AllowedHost, SearchEngine } from './web.types.js';

type Key = string | null | undefined;

/** What instance admins see of search engines and allowed hosts, and do to them. */
@Injectable()
export class WebSetup {
  constructor(
    private readonly stored: StoredWeb,
    private readonly changes: Changes,
    private readonly secrets: Secrets,
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  async engines(): Promise<SearchEngine[]> {
    const environment = await this.bus.call('web.environment', {});
    const connected = enginesInUse(environment.engines, (await this.stored.current()).engines);
    return ENGINES.map(({ kind, label, needsKey, baseUrl, options = [] }) => {
      const found = connected.find((each) => each.kind === kind);
      return {
        kind,
        label,
        needsKey,
        connected: Boolean(found),
        inUse: Boolean(found) && (environment.chosenKinds?.includes(kind) ?? true),
        fromEnvironment: environment.engines.some((each) => each === found),
        baseUrl: found?.baseUrl ?? baseUrl,
        hasKey: found ? ('hasKey' in found ? found.hasKey : Boolean(found.sealedKey)) : false,
        keyUnreadable: found ? !canOpen(() => connectionOf(this.secrets, found)) : false,
        options: options.map(({ name, usual, choices }) => ({
          name,
          value: found?.options[name] ?? usual,
          choices,
        })),
      };
    });
  }

  async hosts(): Promise<AllowedHost[]> {
    const { allowedHosts: set } = await this.bus.call('web.environment', {});
    const { allowedHosts: stored } = await this.stored.current();
    return [
      ...set.map((host) => ({ host, fromEnvironment: true })),
      ...stored.map((host) => ({ host, fromEnvironment: false })),
    ];
  }

  /** Commits with its audit entries, and tells every process. */
  async edit(caller: Caller, work: (edit: Edit) => Promise<void>): Promise<true> {
    await this.changes.inInstance(caller, work);
    await this.stored.announce();
    return true;
  }

  async save(caller: Caller, input: EngineInput, apiKey: Key): Promise<true> {
    if (await this.isInEnvironment(input.kind)) {
      const { label } = engineOf(input.kind);
      const message = `${label} comes from the environment. Change its settings, and restart.`;
      throw new WaggleError('CONFLICT', message);
    }
    return this.edit(caller, (edit) => saveEngine(edit, this.secrets, input, apiKey));
  }

  async test(kind: string): Promise<ModelTest> {
    const stored = (await this.isInEnvironment(kind)) ? undefined : await this.storedEngine(kind);
    return this.askToolRunner(stored ? { stored } : { kind });
  }

  /** The key travels sealed, which also shows that a tool-runner can read what is stored here. */
  async testDraft(input: EngineInput, apiKey: Key): Promise<ModelTest> {
    const before = await this.storedEngine(input.kind);
    return this.askToolRunner({ stored: engineFrom(this.secrets, input, apiKey, before) });
  }

  private async storedEngine(kind: string) {
    return (await this.stored.current()).engines.find((each) => each.kind === kind);
  }

  private async isInEnvironment(kind: string): Promise<boolean> {
    const { engines } = await this.bus.call('web.environment', {});
    return engines.some((each) => each.kind === kind);
  }

  private askToolRunner(request: RequestOf<'web.test'>): Promise<ModelTest> {
    const { WAGGLE_SEARCH_TIMEOUT_MS: testMs, WAGGLE_SERVER_TIMEOUT_MS: slackMs } = this.settings;
    return this.bus.call('web.test', request, testMs + slackMs);
  }
}
