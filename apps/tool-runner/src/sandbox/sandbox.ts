import type { Folder } from '../folder/folder.js';
import type { Changes, Tree } from './tree.js';

/** Where a program starts. */
export const WORK = '/work';

export const MB = 2 ** 20;

export const LANGUAGES = ['javascript', 'python'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Program =
  /** A shell that has only these commands. */
  | { language: 'shell'; script: string; commands: readonly string[] }
  /** `file` is a path in the sandbox. */
  | { language: Language; file: string; args?: string[] };

/** Shows what the folder's own rule allows. At `WORK`, its entries join the others there. */
export interface FolderMount {
  at: string;
  folder: Folder;
}

export interface TextMount {
  at: string;
  text: string;
}

/** A file whose content never changes for its `id`. */
export interface StoredMount {
  at: string;
  id: string;
  open(): Promise<AsyncIterable<Uint8Array>>;
}

/** Always read-only. Of two that offer a name in `WORK`, the earlier one has it. */
export type Mount = FolderMount | TextMount | StoredMount;

export interface Limits {
  timeMs: number;
  outputChars: number;
  diskMb: number;
  files: number;
  processes: number;
}

export interface SandboxRequest {
  program: Program;
  mounts: Mount[];
  /** A folder on the host that keeps what is written in `WORK`. Without it, `WORK` is read-only. */
  scratch?: string;
  /** Standard input. */
  input?: string;
  /** Over those of the settings. */
  limits?: Partial<Limits>;
  /** Kills the program, or takes it out of the queue. The run then rejects. */
  signal: AbortSignal;
}

export type Limit = 'time' | 'memory' | 'output' | 'disk' | 'files' | 'processes';

export type Ending = { exitCode: number } | { limit: Limit };

export interface Output {
  stdout: string;
  stderr: string;
  /** True if some of it is missing. */
  cut: boolean;
}

export interface SandboxResult extends Output {
  ending: Ending;
  /** Sentences for a model: the limit that was passed, and what the sandbox could not show or do. */
  notes: string[];
  /** The files of the scratch folder that were created or changed, as paths within it. */
  written: string[];
}

/** A stored file, once it lies on this host. */
export interface FileMount {
  at: string;
  path: string;
}

/** A request as a backend gets it. */
export interface Job {
  program: Program;
  mounts: (FolderMount | TextMount | FileMount)[];
  scratch?: Tree;
  input: string;
  limits: Limits;
}

export interface Outcome extends Output {
  ending: Ending;
  notes: string[];
  /** Only of a program that ended by itself. */
  changes?: Changes;
  /** A simulated command could not do what the script asked of it. */
  needsRealPrograms?: boolean;
}

/** A backend. It never touches the scratch folder: it gets its content, and reports changes. */
export interface Sandbox {
  run(job: Job, signal: AbortSignal): Promise<Outcome>;
}

export function stoppedAt(limit: Limit): Outcome {
  return { ending: { limit }, stdout: '', stderr: '', cut: false, notes: [] };
}
