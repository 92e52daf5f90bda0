import type { Summary } from '../passages/document.js';

export type FileStatus = 'processing' | 'ready' | 'failed';

export interface FileState {
  id: string;
  status: FileStatus;
  error?: string;
  pageCount?: number;
}

export interface Upload extends FileState, Summary {
  workspaceId: string;
  /** Who uploaded it, and when. */
  personId: string;
  createdAt: string;
  name: string;
  /** Set while it is in the library. The versions of one document share it. */
  libraryName?: string;
  version: number;
  bytes: number;
  /** From 0 to 1. */
  progress: number;
}

/** Selects an `Upload` from `files f`, with the given column as its name. Nulls are left out. */
export function uploadJson(nameColumn: 'f.name' | 'a.name'): string {
  return `json_strip_nulls(json_build_object(
    'id', f.id, 'workspaceId', f.workspace_id, 'name', ${nameColumn}, 'bytes', f.bytes,
    'personId', f.person_id, 'createdAt', f.created_at,
    'libraryName', f.library_name, 'version', f.version,
    'status', f.status, 'error', f.error, 'progress', f.progress, 'pageCount', f.page_count,
    'scannedPages', f.scanned_pages, 'charCount', f.char_count,
    'passageCount', f.passage_count, 'termCount', f.term_count)) AS upload`;
}

/**
 * Selects those of these ids whose files exist, and holds off their deletion until the commit. So
 * what is stored with it is either found by the deletion, or knows of it.
 */
export function holdFiles(ids: string): string {
  return `SELECT id FROM files WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR KEY SHARE`;
}

export function uploadKey(file: Pick<Upload, 'id' | 'workspaceId'>): string {
  return `uploads/${file.workspaceId}/${file.id}`;
}
