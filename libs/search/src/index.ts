export { checkSearch } from './check.js';
export type { Hit } from './engines/engine.js';
export { engineOf, ENGINES } from './engines/index.js';
export { connectionOf, engineFrom, enginesInUse, type EngineInput } from './setup.js';
export { allowHost, disallowHost, removeEngine, saveEngine } from './stored/edits.js';
export { loadWebSetup, StoredWeb, StoredWebModule } from './stored/stored-web.js';
export { WebSearch, WebSearchModule } from './web-search.js';
