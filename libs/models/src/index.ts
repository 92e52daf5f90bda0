export { checkModel } from './check.js';
export * from './model.js';
export { describeModel, Models, ModelsModule } from './models.js';
export { wireRequest } from './provider/wire.js';
export { renderMessage } from './render.js';
