import { homedir } from 'node:os';
import { posix, resolve } from 'node:path';
import { stat } from 'node:fs/promises';
import { Bundle, folderOf, type BundleFile } from '../bundles/bundle.js';
import { innerPath, refusal } from '../bundles/paths.js';
import { contractOf, textIn, type Contract } from '../contract/contract.js';
import { fieldsOf, frontMatterOf, isFault, schemaOf } from '../contract/parsed-files.js';
import type { Schema } from '../contract/schema.js';

export type ScriptLanguage = 'javascript' | 'python';

/** A skill that can be run. */
export interface Skill extends Contract {
  /** Of its contract, in the bundle that it was read from. */
  path: string;
  input?: Schema;
  output?: Schema;
  /** Of a deterministic skill, among its `files`. */
  script?: { language: ScriptLanguage; path: string };
  /** All that its sandbox sees of its folder, and that a model may read of it. */
  files: Bundle;
  /** Data elsewhere on the host, as absolute paths. */
  hostPaths: string[];
}

export interface BrokenSkill extends Pick<Skill, 'name' | 'description' | 'path'> {
  error: string;
}

export type FoundSkill = Skill | BrokenSkill;

export interface Reading {
  /** Where the bundle lies on the host, if its skills may name data outside their folder. */
  hostFolder?: string;
  /** Compiles its schemas at their first use, and not now. For skills that are known to be sound. */
  lazy?: boolean;
}

export const STANDARD_ENTRY = 'skill.md';

export function languageOf(path: string): ScriptLanguage | undefined {
  if (/\.py$/i.test(path)) return 'python';
  return /\.[cm]?js$/i.test(path) ? 'javascript' : undefined;
}

export function isStandard(path: string): boolean {
  return posix.basename(path).toLowerCase() === STANDARD_ENTRY;
}

function impliedName(path: string): string {
  return posix.basename(isStandard(path) ? folderOf(path) : path).replace(/\.md$/i, '');
}

function filesAt(folder: Bundle, field: string, written: string): BundleFile[] {
  const path = innerPath(written);
  if (path === undefined) throw refusal(`${field}: ${written} lies outside the skill's folder.`);
  const files = folder.at(path);
  if (files.length > 0) return files;
  throw refusal(`${field}: there is no ${written} in the skill's folder.`);
}

function fileAt(folder: Bundle, field: string, written: string): BundleFile {
  const [file] = filesAt(folder, field, written);
  if (file && file.path === innerPath(written)) return file;
  throw refusal(`${field}: ${written} is a folder, and must be a file.`);
}

async function schemaAt(folder: Bundle, field: string, written: string, { lazy }: Reading) {
  const file = fileAt(folder, field, written);
  try {
    const schema = await schemaOf(file);
    if (!lazy) await schema.compile();
    return schema;
  } catch (error) {
    throw isFault(error) ? refusal(`${field} ${written}: ${error.message}`) : error;
  }
}

function scriptAt(folder: Bundle, written: string) {
  const language = languageOf(written);
  if (!language) throw refusal(`executor: ${written} must end in .js, .mjs, .cjs or .py.`);
  return { language, file: fileAt(folder, 'executor', written) };
}

async function hostPath(folder: string, written: string): Promise<string> {
  const path = resolve(folder, written.replace(/^~(?=\/)/, homedir));
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isFile() || stats?.isDirectory()) return path;
  throw refusal(`data_paths: there is no ${written} on the server.`);
}

async function load(bundle: Bundle, entry: BundleFile, reading: Reading): Promise<Skill> {
  const { path } = entry;
  const contract = contractOf(await frontMatterOf(entry), impliedName(path));
  const { mode, executor = '', inputSchema, outputSchema, dataPaths } = contract;
  const folder = bundle.within(folderOf(path));

  const input = inputSchema
    ? await schemaAt(folder, 'input_schema', inputSchema, reading)
    : undefined;
  if (input && (input.json.type ?? 'object') !== 'object') {
    throw refusal(`input_schema ${inputSchema}: its type must be "object".`);
  }
  const output = outputSchema
    ? await schemaAt(folder, 'output_schema', outputSchema, reading)
    : undefined;
  const script = mode === 'deterministic' ? scriptAt(folder, executor) : undefined;

  const shown = [script ? [script.file] : []];
  if (mode === 'instructions' && isStandard(path)) {
    shown.push(folder.files.filter((file) => file.path !== posix.basename(path)));
  }
  const hostPaths: string[] = [];
  for (const written of dataPaths) {
    if (reading.hostFolder && innerPath(written) === undefined) {
      hostPaths.push(await hostPath(resolve(reading.hostFolder, folderOf(path)), written));
    } else {
      shown.push(filesAt(folder, 'data_paths', written));
    }
  }
  return {
    ...contract,
    ...{ path, input, output, hostPaths },
    script: script && { language: script.language, path: script.file.path },
    files: new Bundle(shown.flat()),
  };
}

/** Reads the skill whose contract is this file of the bundle. It throws only if a server fails. */
export async function readSkill(
  bundle: Bundle,
  path: string,
  reading: Reading = {},
): Promise<FoundSkill> {
  const entry = bundle.file(path);
  try {
    if (!entry) throw refusal('It is missing, or a hidden file.');
    return await load(bundle, entry, reading);
  } catch (error) {
    if (!isFault(error)) throw error;
    const fields = entry && (await fieldsOf(entry));
    const said = (name: string) => fields && textIn(fields, name)?.slice(0, 1024);
    return {
      name: said('name')?.slice(0, 64) ?? (impliedName(path) || 'unnamed'),
      description: said('description') ?? '',
      path,
      error: error.message,
    };
  }
}
