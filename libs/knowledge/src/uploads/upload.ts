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
  name: string;
  bytes: number;
  /** From 0 to 1. */
  progress: number;
}

/** Selects an `Upload` from `files f`, with the given column as its name. Nulls are left out. */
export function uploadJson(nameColumn: 'f.name' | 'a.name'): string {
  return `json_strip_nulls(json_build_object(
    'id', f.id, 'workspaceId', f.workspace_id, 'name', ${nameColumn}, 'bytes', f.bytes,
    'status', f.status, 'error', f.error, 'progress', f.progress, 'pageCount', f.page_count,
    'scannedPages', f.scanned_pages, 'charCount', f.char_count,
    'passageCount', f.passage_count, 'termCount', f.term_count)) AS upload`;
}
