// What checking an exported file needs, without the libraries of a server.
export { hashOf, INSTANCE_CHAIN, type AuditEntry } from './entry.js';
export { verifyExport } from './export-file.js';
