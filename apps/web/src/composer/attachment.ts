import { makeVar, type ReactiveVar } from '@apollo/client';
import { t } from 'i18next';
import { describeError } from '../api/errors.js';
import { follow } from '../api/follow.js';
import { upload } from '../api/upload.js';
import { FileProgressDocument, type FileStatus } from '../generated/graphql.js';
import { formatBytes } from '../i18n/format.js';

interface Progress {
  fileId?: string;
  status: FileStatus | 'UPLOADING';
  progress: number;
  error?: string | null;
  scannedPages?: number[];
}

/** A file on its way from the person's disk, through upload and intake, into a message. */
export class Attachment {
  readonly key = Math.random();
  readonly state: ReactiveVar<Progress> = makeVar<Progress>({ status: 'UPLOADING', progress: 0 });
  private readonly aborter = new AbortController();
  private stored: Promise<string | undefined>;

  constructor(
    readonly file: File,
    private readonly workspaceId: string,
    private readonly maxBytes: number,
  ) {
    this.stored = this.store();
  }

  /** Waits for the upload but not for intake, which the run waits for. */
  async fileId(): Promise<string> {
    const id = await this.stored;
    if (id && this.state().status !== 'FAILED') return id;
    throw new Error(t('composer.removeFailed', { name: this.file.name }));
  }

  retry(): void {
    this.state({ status: 'UPLOADING', progress: 0 });
    this.stored = this.store();
  }

  dispose(): void {
    this.aborter.abort();
  }

  private async store(): Promise<string | undefined> {
    const { signal } = this.aborter;
    const fail = (error: unknown) =>
      void this.state({ status: 'FAILED', progress: 0, error: describeError(error) });
    if (this.file.size > this.maxBytes) {
      return fail(t('composer.tooLarge', { limit: formatBytes(this.maxBytes) }));
    }
    const body = new FormData();
    body.append('file', this.file);
    const fileId = await upload(`/api/workspaces/${this.workspaceId}/files`, body, {
      signal,
      onProgress: (progress) => this.state({ status: 'UPLOADING', progress }),
    }).catch(fail);
    if (!fileId) return undefined;

    this.state({ status: 'PROCESSING', progress: 0 });
    const stop = follow(FileProgressDocument, {
      variables: () => ({ fileId }),
      onData: ({ fileProgress }) => this.state({ ...fileProgress, fileId }),
      isLast: ({ fileProgress }) => fileProgress.status !== 'PROCESSING',
      onError: fail,
    });
    signal.addEventListener('abort', stop);
    return fileId;
  }
}
