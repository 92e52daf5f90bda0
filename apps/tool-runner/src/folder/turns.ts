import PQueue from 'p-queue';

/** Within this process, work under one key is done one piece at a time. */
export class Turns {
  private readonly queues = new Map<string, PQueue>();

  take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const queue =
      this.queues.get(key) ??
      new PQueue({ concurrency: 1 }).on('idle', () => this.queues.delete(key));
    this.queues.set(key, queue);
    return queue.add(work);
  }
}
