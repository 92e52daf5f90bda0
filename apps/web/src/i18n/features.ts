// One line for each feature. What it exports as `trace` is used as `t('trace.title')`.
export * from '../account/texts.js';
export * from '../admin/texts.js';
export * from '../api/texts.js';
export * from '../approvals/texts.js';
export * from '../audit/texts.js';
export * from '../composer/texts.js';
export * from '../conversation/texts.js';
export * from '../design/texts.js';
export * from '../folders/texts.js';
export * from '../home/texts.js';
export * from '../providers/texts.js';
export * from '../people/texts.js';
export * from '../runs/texts.js';
export * from '../settings/texts.js';
export * from '../shell/texts.js';
export * from '../sources/texts.js';
export * from '../trace/texts.js';
