import type { Settings } from '@waggle/platform';

export interface Line {
  /** Calls `sent` once the operating system has taken the text. */
  write(text: string, sent: (error?: Error | null) => void): void;
  /** Disconnects at once, without sending what waits. */
  drop(): void;
}

type Limits = Pick<Settings, 'WAGGLE_MAX_UNSENT_BYTES' | 'WAGGLE_SEND_TIMEOUT_MS'>;

/** Below this, senders go on without waiting, so that a burst leaves in one packet. */
const BURST_BYTES = 64 * 1024;

/** Paces everything sent to one client by how fast it reads, and drops one that is too slow. */
export class Outbox {
  private unsentBytes = 0;
  private readonly waiting: (() => void)[] = [];
  /** Senders to a dropped client wait for the close, or they would race through their streams. */
  private state: 'open' | 'dropped' | 'closed' = 'open';
  private readonly stall: NodeJS.Timeout;

  constructor(
    private readonly line: Line,
    private readonly limits: Limits,
  ) {
    this.stall = setTimeout(() => {
      if (this.unsentBytes > 0) this.drop();
    }, limits.WAGGLE_SEND_TIMEOUT_MS);
  }

  /** Resolves when there is room for more, or the client has gone. */
  async send(text: string): Promise<void> {
    // Checked first, so that one large message to a client that keeps up still passes.
    if (this.unsentBytes > this.limits.WAGGLE_MAX_UNSENT_BYTES) this.drop();
    if (this.state === 'open') this.write(text);
    if (this.mustWait()) await new Promise<void>((room) => this.waiting.push(room));
  }

  /** Call this when the connection has closed. */
  close(): void {
    this.state = 'closed';
    clearTimeout(this.stall);
    this.release();
  }

  private mustWait(): boolean {
    return this.state === 'open' ? this.unsentBytes > BURST_BYTES : this.state === 'dropped';
  }

  private write(text: string): void {
    const bytes = Buffer.byteLength(text);
    if (this.unsentBytes === 0) this.stall.refresh();
    this.unsentBytes += bytes;
    this.line.write(text, (error) => (error ? this.drop() : this.sent(bytes)));
  }

  private sent(bytes: number): void {
    this.unsentBytes -= bytes;
    if (this.unsentBytes > 0 && this.state === 'open') this.stall.refresh();
    if (!this.mustWait()) this.release();
  }

  private release(): void {
    for (const room of this.waiting.splice(0)) room();
  }

  private drop(): void {
    if (this.state !== 'open') return;
    this.state = 'dropped';
    this.line.drop();
  }
}
