import { Injectable } from '@nestjs/common';
import type { ToolScope } from '@waggle/contracts';
import {
  Artifacts,
  Attachments,
  isInLibrary,
  LIBRARY,
  Uploads,
  type Upload,
} from '@waggle/knowledge';
import { Settings } from '@waggle/platform';
import { WORK, type StoredMount } from './sandbox.js';
import { MAX_NAME_BYTES } from './tree.js';

/** What a program's output may draw on, and what a model must know of the files that it lacked. */
export interface Provenance {
  fileIds: string[];
  notes: string[];
}

/** The library's files that a program names. If it names the folder itself, the others follow. */
function wantedBy(program: string, library: Upload[]): Upload[] {
  if (!program.includes(LIBRARY)) return [];
  const named = new Set(library.filter(({ libraryName = '' }) => program.includes(libraryName)));
  const rest = [...named].reduce((text, { name }) => text.replaceAll(name, ''), program);
  return [...(rest.includes(LIBRARY) ? new Set([...named, ...library]) : named)];
}

/**
 * The uploads that a sandbox sees. Of the library it gets only what it asks for: so a call costs
 * no more in a large one, and its output is not deleted with a file that it never saw.
 */
@Injectable()
export class UploadMounts {
  constructor(
    private readonly attachments: Attachments,
    private readonly uploads: Uploads,
    private readonly artifacts: Artifacts,
    private readonly settings: Settings,
  ) {}

  async of(scope: ToolScope, program: string): Promise<Provenance & { mounts: StoredMount[] }> {
    const all = await this.attachments.list(scope);
    const library = all.filter(isInLibrary);
    const given = this.fitting(wantedBy(program, library));
    const files = [...all.filter((upload) => !isInLibrary(upload)), ...given];
    // What earlier programs wrote is still there, and may hold what they read.
    const earlier = await this.artifacts.originsIn(scope.conversationId);
    const note = `It saw ${given.length} of the ${library.length} files in ${LIBRARY}: a program gets those whose paths it names, or for ${LIBRARY}/ itself as many as fit.`;
    return {
      mounts: files.map((upload) => ({
        at: isInLibrary(upload) ? upload.name : `${WORK}/${upload.name}`,
        id: upload.id,
        open: () => this.uploads.open(upload),
      })),
      fileIds: [...files.map(({ id }) => id), ...earlier],
      notes: given.length < library.length ? [note] : [],
    };
  }

  private fitting(files: Upload[]): Upload[] {
    const fitting: Upload[] = [];
    let room = this.settings.WAGGLE_SANDBOX_LIBRARY_BYTES;
    for (const file of files) {
      if (file.bytes > room || Buffer.byteLength(file.libraryName ?? '') > MAX_NAME_BYTES) continue;
      room -= file.bytes;
      if (fitting.push(file) === this.settings.WAGGLE_SANDBOX_LIBRARY_FILES) break;
    }
    return fitting;
  }
}
