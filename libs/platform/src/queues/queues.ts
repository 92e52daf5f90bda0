import { once } from 'node:events';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Queue, Worker } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import { Log } from '../log.js';
import { serverUrl, Settings } from '../settings/index.js';

export interface QueueWorker {
  /** Takes no more jobs. Those in hand are not waited for. */
  stop(): Promise<void>;
}

/**
 * BullMQ. A job only says that there is work: PostgreSQL holds the work itself, with its attempts
 * and leases, and each queue's owner sweeps it for jobs that were lost.
 */
@Injectable()
export class Queues implements OnModuleInit, OnApplicationShutdown {
  /** Fails at once while Redis is down. */
  readonly redis: Redis;
  private readonly queues = new Map<string, Queue>();
  private readonly connections: Redis[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    this.redis = this.connect({
      enableOfflineQueue: false,
      commandTimeout: settings.WAGGLE_SERVER_TIMEOUT_MS,
    });
  }

  async onModuleInit(): Promise<void> {
    if (this.redis.status !== 'ready') await once(this.redis, 'ready');
  }

  /** Never rejects, since the sweep makes up for it. An id still in the queue is not added again. */
  async add(name: string, jobId: string, data: object): Promise<void> {
    try {
      if (this.redis.status !== 'ready') throw new Error('Redis is not connected.');
      await this.queue(name).add(name, data, { jobId, removeOnComplete: true, removeOnFail: true });
    } catch (error) {
      this.log.warn('Could not enqueue a job; the sweep will', { queue: name, jobId, error });
    }
  }

  /** True while the job waits for a worker. One that was taken may have died with its worker. */
  async holds(name: string, jobId: string): Promise<boolean> {
    const key = this.queue(name).toKey(jobId);
    const [addedAt, takenAt] = await this.redis.hmget(key, 'timestamp', 'processedOn');
    return Boolean(addedAt) && !takenAt;
  }

  work<Job>(name: string, concurrency: number, handle: (job: Job) => Promise<void>): QueueWorker {
    const worker = new Worker<Job>(name, (job) => handle(job.data), {
      connection: this.connect({ maxRetriesPerRequest: null }),
      concurrency,
      maxStalledCount: 0,
      runRetryDelay: 250,
      // In seconds. A dead or frozen worker may have swallowed the signal that a job is waiting.
      drainDelay: 1,
    });
    worker.on('error', (error) => this.log.debug('A worker lost Redis', { queue: name, error }));
    worker.on('failed', (job, error) => this.log.error('A job failed', { jobId: job?.id, error }));
    return { stop: () => worker.close(true) };
  }

  onApplicationShutdown(): void {
    for (const connection of this.connections) connection.disconnect();
  }

  private queue(name: string): Queue {
    let queue = this.queues.get(name);
    if (!queue) {
      queue = new Queue(name, {
        connection: this.redis,
        streams: { events: { maxLen: 100 } },
        // Were Redis to go down during that check, the queue would stay broken for good.
        skipVersionCheck: true,
      });
      queue.on('error', (error) => this.log.debug('A queue lost Redis', { queue: name, error }));
      this.queues.set(name, queue);
    }
    return queue;
  }

  private connect(options: RedisOptions): Redis {
    const redis = new Redis(serverUrl(this.settings, 'WAGGLE_REDIS_URL'), {
      ...options,
      connectTimeout: this.settings.WAGGLE_SERVER_TIMEOUT_MS,
      retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
    });
    redis.on('error', (error: Error) => this.log.warn('Cannot reach Redis', { error }));
    this.connections.push(redis);
    return redis;
  }
}
