export { readServer } from './input.js';
export { McpEditor, mayManage, type McpChange } from './mcp-editor.js';
export { McpServers, type McpServer, type McpTarget } from './mcp-servers.js';
export { PluginServers, type DeclaredServer } from './plugin-servers.js';
export { jobsReaching, type JobReach } from './reach.js';
export { secretsOf } from './secrets.js';
export {
  definitionOf,
  grantNames,
  standingOf,
  toolsOf,
  type McpDefinition,
  type McpTool,
} from './tools.js';
