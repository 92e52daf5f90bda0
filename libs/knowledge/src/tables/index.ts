export { FileProfiles } from '../profiles/file-profiles.js';
export {
  describeTable,
  noteLines,
  noteText,
  rowText,
  tableLine,
} from '../profiles/table-profile.js';
export { fullName, identifier, shortName, TABLE_FILE, tablePath } from './names.js';
export { findTable, nameAmong, type Catalog, type OpenTable } from './querying/catalog.js';
export { TableQueries, type QueryOptions, type QueryOutcome } from './querying/table-queries.js';
export { TableCache } from './table-cache.js';
export { TableStore, type StoredTable } from './table-store.js';
export { NOTE_KINDS, openNotes, readingOf, sampleOf } from './table.js';
export type { Choice, Note, NoteKind, Table } from './table.js';
