import { WEB_PAGE, type EngineAccess } from '@waggle/contracts';
import { Secrets, type Settings } from '@waggle/platform';
import { testEngine } from './attempts.js';
import { enginesInSettings, enginesInUse } from './setup.js';

/** One search on each engine in use, for `waggle doctor`. Having none is no fault. */
export async function checkSearch(
  settings: Settings,
  stored: EngineAccess[],
): Promise<{ ok: boolean; message: string }> {
  const chosen = settings.WAGGLE_SEARCH_PROVIDERS;
  const engines = enginesInUse(enginesInSettings(settings), stored, chosen);
  const means = { settings, secrets: new Secrets(settings) };
  const tests = await Promise.all(engines.map((engine) => testEngine(means, engine)));
  const missing = chosen?.filter((kind) => !engines.some((each) => each.kind === kind)) ?? [];

  const ok = missing.length === 0 && tests.every((test) => test.ok);
  const remedy = `TAVILY_API_KEY, QUARK_SEARCH_API_KEY or SEARXNG_URL, or see ${WEB_PAGE}.`;
  const findings = [
    ...tests.map(({ message }) => message),
    ...missing.map((kind) => `WAGGLE_SEARCH_PROVIDERS names ${kind}, which is not set up.`),
  ];
  if (findings.length === 0) findings.push(`No engine is set up. To search the web, set ${remedy}`);
  if (!ok) findings.push(`Check ${remedy}`);
  return { ok, message: findings.join(' ') };
}
