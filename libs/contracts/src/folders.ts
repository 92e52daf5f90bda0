/** A folder on the tool-runners' disk. `path` has every link resolved. */
export interface FolderPlace {
  path: string;
  repository: boolean;
}

export interface FolderSurvey {
  roots: string[];
  /** For each folder that was asked about, why it cannot be used now. */
  faults: (string | null)[];
  /** Why commands cannot be confined. */
  bubblewrapFault: string | null;
}

export const FILE_CHANGES = ['added', 'changed', 'deleted'] as const;

export type ChangedFile = {
  path: string;
  change: (typeof FILE_CHANGES)[number];
  /** It holds a private key, so no diff or patch has it. */
  withheld: boolean;
};

/** Tells every tool-runner to remove what a conversation, or a detached folder, has on its disk. */
export const CLEAR_DISK = 'disk.clear';
export type DiskOwner = { conversationId: string } | { folderId: string };
