import { Injectable } from '@nestjs/common';
import { uploadSubject, type Upload } from '@waggle/knowledge';
import { Bus, isDatabaseOutage, Settings } from '@waggle/platform';

@Injectable()
export class FileProgress {
  constructor(
    private readonly bus: Bus,
    private readonly settings: Settings,
  ) {}

  /**
   * A file's state now and after each change, until it is ready or has failed. A message on the
   * bus only prompts a read, and the slow poll makes up for a lost one.
   */
  async *follow(
    fileId: string,
    read: () => Promise<Upload>,
    ended: AbortSignal,
  ): AsyncGenerator<Upload> {
    let wake: () => void = () => undefined;
    const nudge = () => wake();
    const unsubscribe = this.bus.subscribe(uploadSubject(fileId), nudge);
    const forget = this.bus.onReconnect(nudge);
    const poll = setInterval(nudge, this.settings.WAGGLE_STREAM_POLL_MS);
    ended.addEventListener('abort', nudge);
    try {
      let last: Upload | undefined;
      while (!ended.aborted) {
        const changed = new Promise<void>((resolve) => (wake = resolve));
        const file = await read().catch((error: unknown) => {
          if (last && isDatabaseOutage(error)) return last;
          throw error;
        });
        if (file.status !== last?.status || file.progress !== last.progress) yield file;
        if (file.status !== 'processing') return;
        last = file;
        await changed;
      }
    } finally {
      clearInterval(poll);
      unsubscribe();
      forget();
    }
  }
}
