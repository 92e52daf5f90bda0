export {
  DEFAULT_FOLDER,
  EXAMPLE_LANGUAGES,
  exampleTasks,
  folderPath,
  seedFolder,
} from './folder/examples.js';
export * from './folder/index.js';
export { Unreadable } from './formats/format.js';
export { LINKS_HEADING } from './formats/html/sections.js';
export { pageAsFile, type Download } from './formats/page-file.js';
export { decodeSmallText } from './formats/small-text.js';
export { Artifacts } from './blocks/artifacts.js';
export { scratchFolder } from './blocks/scratch.js';
export { blockSource, readBlock } from './blocks/stored-blocks.js';
export { KnowledgeModule } from './knowledge.module.js';
export * from './memory/index.js';
export { ParserCrash } from './parsing/parser-process.js';
export { Parsers, type ParsedFile } from './parsing/parsers.js';
export { excerptOf, pieceOf, type Origin, type Summary } from './passages/document.js';
export { PassageStore } from './passages/passage-store.js';
export type { Passage } from './passages/passages.js';
export { Packs } from './search/packs.js';
export { rankTexts } from './search/rank-texts.js';
export type { Reach } from './search/reach.js';
export { checkQuery, Search } from './search/search.js';
export { snippetOf, type Snippet } from './search/snippet.js';
export { TextIndex } from './search/text-index.js';
export { Attachments } from './uploads/attachments.js';
export { Deletions, type Deletion } from './uploads/deletions.js';
export { isInLibrary, Library, LIBRARY } from './uploads/library.js';
export type { FileState, FileStatus, Upload } from './uploads/upload.js';
export { UploadLeases, type ClaimedUpload } from './uploads/upload-leases.js';
export { INTAKE_QUEUE, Uploads, uploadSubject } from './uploads/uploads.js';
export { checkClaims, checkClaimsInTurns, type CheckedClaim } from './citations/check.js';
export { citeJudgment, excerptFor, type Judgment } from './citations/evidence.js';
export { findUrls, knownUrls } from './citations/urls.js';
export { citedNumbers, renumberMarkers } from './sources/markers.js';
export { sourceOf, Sources, type Source } from './sources/sources.js';
export * from './tables/index.js';
