import type { Account } from '../processes/account.js';
import type { Need } from '../programs/catalog.js';
import type { Program } from '../programs/find.js';

/** What one local server is made of. */
export interface Site {
  program: Program;
  /** Its files. */
  folder: string;
  password: string;
}

export interface Launch {
  args: string[];
  cwd: string;
  account?: Account;
  /** A folder that the process gets open, as its descriptor 3. */
  openFolder?: string;
}

/** How to run one kind of server. */
export interface ServerKind {
  name: 'postgres' | 'redis' | 'nats';
  title: string;
  setting: 'WAGGLE_DATABASE_URL' | 'WAGGLE_REDIS_URL' | 'WAGGLE_NATS_URL';
  /** The program that can open this folder. */
  need(folder: string): Need;
  /** Readies the folder. No earlier process of the server is alive by now. */
  prepare(site: Site, port: number): Launch | Promise<Launch>;
  url(password: string, port: number): string;
  /** What it logs once it takes connections. */
  ready: RegExp;
  /** What it logs when a start fails for a reason that passes. */
  notYet?: RegExp;
  stopSignal: NodeJS.Signals;
}
