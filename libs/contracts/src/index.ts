export * from './bus.js';
export * from './errors.js';
export * from './files.js';
export * from './models.js';
export * from './terms.js';
export * from './tools.js';
