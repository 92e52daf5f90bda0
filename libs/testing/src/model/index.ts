export { DIALECTS, type DialectName } from './dialects.js';
export { claimsIn, judging } from './judge.js';
export { startMockProvider, type MockProvider, type MockProviderOptions } from './mock-provider.js';
export type { ChatMessage, ChatRequest, MockReply, MockToolCall, Responder } from './types.js';
