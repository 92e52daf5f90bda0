import { WaggleError } from '@waggle/contracts';
import { hashOf, type AuditEntry } from './entry.js';

/** A chain's last entry at some time. Its hash vouches for all before it. */
export type Head = Pick<AuditEntry, 'chain' | 'seq' | 'hash'>;

export interface Fault {
  /** The first entry that cannot be trusted. */
  seq: number;
  message: string;
}

export interface Verdict {
  chain: string;
  /** How many were found sound, from the first on. */
  entries: number;
  /** `CHAIN:SEQ:HASH`, to be kept elsewhere. Only a sound chain with entries has one. */
  head?: string;
  fault?: Fault;
}

const HEAD = /^([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}):([1-9]\d{0,8}):([0-9a-f]{64})$/;

export function parseHead(typed: string): Head {
  const [, chain, seq, hash] = HEAD.exec(typed.trim().toLowerCase()) ?? [];
  if (chain && hash) return { chain, seq: Number(seq), hash };
  throw new WaggleError(
    'BAD_USER_INPUT',
    'A head is CHAIN:NUMBER:HASH, whole and as an earlier check gave it.',
  );
}

function cutOff(seq: number, reason: string): Fault {
  return { seq: seq + 1, message: `The end is cut off after entry ${seq}: ${reason}.` };
}

/** Checks one chain entry by entry, in constant memory, and stops at its first fault. */
export class ChainCheck {
  private fault?: Fault;
  private last = { seq: 0, hash: '' };

  constructor(
    /** Where the log itself says that it ends. */
    private readonly end: Head,
    /** Heads that were kept elsewhere. Only they can expose a chain whose hashes were made anew. */
    private readonly kept: Head[] = [],
  ) {
    if (kept.some(({ chain }) => chain !== end.chain)) {
      throw new WaggleError('BAD_USER_INPUT', 'That head belongs to another audit log.');
    }
  }

  /** Takes undefined for what is no entry at all. False once there is a fault. */
  add(entry: AuditEntry | undefined): boolean {
    this.fault ??= entry ? this.faultIn(entry) : this.faultOfNext('cannot be read');
    if (entry && !this.fault) this.last = entry;
    return !this.fault;
  }

  verdict(): Verdict {
    const { chain } = this.end;
    const { seq, hash } = this.last;
    const fault = this.fault ?? this.faultAtEnd();
    if (fault) return { chain, entries: fault.seq - 1, fault };
    return { chain, entries: seq, head: seq > 0 ? `${chain}:${seq}:${hash}` : undefined };
  }

  private faultIn(entry: AuditEntry): Fault | undefined {
    const seq = this.last.seq + 1;
    if (entry.seq !== seq) {
      return this.faultOfNext(`is missing or out of order: entry ${entry.seq} stands in its place`);
    }
    if (entry.chain !== this.end.chain || entry.hash !== hashOf(entry, this.last.hash)) {
      return this.faultOfNext('was changed, moved or inserted, or follows one that was');
    }
    if (seq > this.end.seq) return this.faultOfNext('was inserted after the recorded end');
    if (seq === this.end.seq && entry.hash !== this.end.hash) {
      return this.faultOfNext('differs from the recorded end: it or an earlier one was replaced');
    }
    if (this.kept.every((head) => head.seq !== seq || head.hash === entry.hash)) return undefined;
    const vouched = Math.max(0, ...this.kept.map((head) => (head.seq < seq ? head.seq : 0)));
    return {
      seq: vouched + 1,
      message: `The kept head does not match: an entry from ${vouched + 1} to ${seq} was rewritten.`,
    };
  }

  private faultOfNext(what: string): Fault {
    const seq = this.last.seq + 1;
    return { seq, message: `Entry ${seq} ${what}.` };
  }

  private faultAtEnd(): Fault | undefined {
    const { seq } = this.last;
    if (this.end.seq > seq) return cutOff(seq, `the recorded end is entry ${this.end.seq}`);
    const beyond = this.kept.find((head) => head.seq > seq);
    return beyond && cutOff(seq, `the kept head is entry ${beyond.seq}`);
  }
}
