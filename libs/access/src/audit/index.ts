// What checking an exported file needs, without the libraries of a server.
export { INSTANCE_CHAIN } from './entry.js';
export { verifyExport } from './export-file.js';
