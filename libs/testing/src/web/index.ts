export type { EngineKind, MockHit } from './engine-dialects.js';
export { startMockEngine, type EngineReply, type MockEngine } from './mock-engine.js';
export { startMockSite, type MockPage, type MockSite } from './mock-site.js';
