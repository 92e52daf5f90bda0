import { Injectable, Module } from '@nestjs/common';
import {
  notFound,
  type EngineAccess,
  type ModelTest,
  type RequestOf,
  type WebEnvironment,
} from '@waggle/contracts';
import { Secrets, Settings } from '@waggle/platform';
import { searchOne, testEngine, type Means } from './attempts.js';
import type { Connection, Hit } from './engines/engine.js';
import { mergeRankings } from './merge.js';
import { EngineRates } from './rates.js';
import { enginesInSettings, enginesInUse } from './setup.js';
import { StoredWeb, StoredWebModule } from './stored/stored-web.js';

export interface Found {
  hits: Hit[];
  /** False if no engine answered any query. */
  answered: boolean;
  /** One sentence for each distinct failure. */
  failures: string[];
}

/** Searches with the engines of this process's settings, and those that admins have connected. */
@Injectable()
export class WebSearch {
  private readonly inSettings: Connection[];
  private readonly means: Means;

  constructor(
    private readonly stored: StoredWeb,
    private readonly settings: Settings,
    secrets: Secrets,
    rates: EngineRates,
  ) {
    this.inSettings = enginesInSettings(settings);
    this.means = { settings, secrets, rates };
  }

  async engines(): Promise<(Connection | EngineAccess)[]> {
    const { engines } = await this.stored.current();
    return enginesInUse(this.inSettings, engines, this.settings.WAGGLE_SEARCH_PROVIDERS);
  }

  environment(): WebEnvironment {
    return {
      engines: this.inSettings.map(({ key, ...engine }) => ({ ...engine, hasKey: Boolean(key) })),
      chosenKinds: this.settings.WAGGLE_SEARCH_PROVIDERS,
      allowedHosts: this.settings.WAGGLE_ALLOWED_HOSTS ?? [],
    };
  }

  /** Every query goes to every engine, all at once. */
  async find(queries: string[], signal: AbortSignal): Promise<Found> {
    const engines = await this.engines();
    const outcomes = await Promise.all(
      queries.flatMap((query) =>
        engines.map(async (engine) => ({
          engine: engine.kind,
          query,
          ...(await searchOne(this.means, engine, query, signal)),
        })),
      ),
    );
    const rankings = outcomes.filter((outcome) => 'hits' in outcome);
    const failures = outcomes.flatMap((outcome) => ('failure' in outcome ? outcome.failure : []));
    return {
      hits: mergeRankings(rankings, this.settings.WAGGLE_SEARCH_RESULTS),
      answered: rankings.length > 0,
      failures: [...new Set(failures)],
    };
  }

  test(request: RequestOf<'web.test'>): Promise<ModelTest> {
    const engine =
      'stored' in request
        ? request.stored
        : this.inSettings.find(({ kind }) => kind === request.kind);
    if (!engine) throw notFound('search engine');
    return testEngine(this.means, engine);
  }
}

@Module({
  imports: [StoredWebModule],
  providers: [EngineRates, WebSearch],
  exports: [StoredWebModule, WebSearch],
})
export class WebSearchModule {}
