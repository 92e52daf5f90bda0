export * from './budget.js';
export * from './usage.js';
