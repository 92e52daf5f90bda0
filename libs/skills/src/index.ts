export { Bundle, fileOf, inMemory, type BundleFile } from './bundles/bundle.js';
export { diskFile, readFolder, writeBundle } from './bundles/disk.js';
export { innerPath, isLitter, refusal } from './bundles/paths.js';
export { StoredBundles, type NamedBundle, type Shelf } from './bundles/stored-bundles.js';
export { isZip, unzip } from './bundles/unzip.js';
export { findSkills, inBatches } from './catalog/find-skills.js';
export { BUILT_IN_SKILLS, instanceSkills, newSkill, skillsOnDisk } from './catalog/folders.js';
export {
  languageOf,
  readSkill,
  type FoundSkill,
  type Reading,
  type ScriptLanguage,
  type Skill,
} from './catalog/skill.js';
export { skillsInUpload } from './catalog/uploaded.js';
export { isFault, textOf } from './contract/parsed-files.js';
export { isJsonObject, type JsonObject } from './contract/json.js';
export type { RowField, Types } from './contract/row-fields.js';
export { UNFINISHED, withinTime, type Fault } from './contract/schema.js';
export * from './plugins/index.js';
export { skillShelf, SkillsModule, WorkspaceSkills } from './workspace-skills.js';
