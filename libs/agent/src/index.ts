export { AgentLoop } from './agent-loop.js';
export { AgentModule } from './agent.module.js';
export { rebuildRequest } from './trace/rebuild-request.js';
export { GOVERNED_TOOLS } from './tools/kit.js';
export { verifyCitations } from './citations/verify.js';
export { readJson } from './questions/read-json.js';
