export { KnowledgeModule } from './knowledge.module.js';
export { Attachments } from './uploads/attachments.js';
export type { FileState, FileStatus, Upload } from './uploads/upload.js';
