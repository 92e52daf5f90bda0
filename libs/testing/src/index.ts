export { ApiClient, ApiError } from './api-client.js';
export { openBrowser } from './browser.js';
export { CliProcess, runCli, type CliOptions, type CliResult } from './cli.js';
export { tempFolder, testSettings } from './environment.js';
export type { ServiceProcess } from './stack/service-process.js';
export { runSql, startStack, type Stack, type StackOptions } from './stack/start-stack.js';
export { seedDataFolder } from './stack/template.js';
export { until } from './until.js';
export * from './model/index.js';
