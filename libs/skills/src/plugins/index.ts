export { skillsOfPlugin } from './agent-tools.js';
export { InstalledPlugins, type Plugin } from './installed-plugins.js';
export { isPluginLitter } from './layout.js';
export { PLUGIN_ROOT } from './mcp-config.js';
export { PluginEditor } from './plugin-editor.js';
export { PluginsModule } from './plugins.module.js';
export { skillsIn } from './read-plugin.js';
