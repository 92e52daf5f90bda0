/** A program that Waggle needs, and the ways to get it. */
export interface Need {
  title: string;
  /** The names that its executable goes by. */
  commands: string[];
  /** Where it may be beside PATH. A star stands for any one folder. */
  folders: string[];
  minimum: [major: number, minor: number];
  /** No other major version will do. */
  major?: number;
  /** It refuses to run as root. */
  unprivileged?: boolean;
  /** Debian's and Ubuntu's packages. */
  packages: string[];
  brew: string;
  /** The way that needs nothing installed. */
  otherwise: string;
}

export const POSTGRES: Need = {
  title: 'PostgreSQL',
  commands: ['postgres'],
  folders: [
    '/usr/lib/postgresql/*/bin',
    '/usr/pgsql-*/bin',
    '/opt/homebrew/opt/postgresql*/bin',
    '/usr/local/opt/postgresql*/bin',
  ],
  minimum: [15, 0],
  unprivileged: true,
  packages: ['postgresql'],
  brew: 'postgresql@17',
  otherwise:
    'run "docker run -d -p 127.0.0.1:5432:5432 -e POSTGRES_PASSWORD=SECRET postgres:17" and set WAGGLE_DATABASE_URL=postgresql://postgres:SECRET@127.0.0.1:5432/postgres',
};

export const REDIS: Need = {
  title: 'Redis',
  commands: ['redis-server', 'valkey-server'],
  folders: ['/usr/bin'],
  minimum: [7, 0],
  packages: ['redis-server', 'redis-tools'],
  brew: 'redis',
  otherwise:
    'run "docker run -d -p 127.0.0.1:6379:6379 redis:7 --requirepass SECRET" and set WAGGLE_REDIS_URL=redis://:SECRET@127.0.0.1:6379',
};

export const NATS: Need = {
  title: 'NATS',
  commands: ['nats-server'],
  folders: ['/usr/sbin'],
  minimum: [2, 9],
  packages: ['nats-server'],
  brew: 'nats-server',
  otherwise:
    'run "docker run -d -p 127.0.0.1:4222:4222 nats:2 --auth SECRET" and set WAGGLE_NATS_URL=nats://SECRET@127.0.0.1:4222',
};

export const CHROMIUM: Need = {
  title: 'Chromium',
  commands: ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'],
  folders: ['/usr/lib/chromium', '/Applications/Google Chrome.app/Contents/MacOS'],
  minimum: [120, 0],
  packages: ['chromium', 'chromium-common', 'fonts-liberation'],
  brew: '--cask google-chrome',
  otherwise: 'put the "google-chrome" command on your PATH',
};

export const BUBBLEWRAP: Need = {
  title: 'bubblewrap',
  commands: ['bwrap'],
  folders: ['/usr/bin'],
  minimum: [0, 8],
  unprivileged: true,
  packages: ['bubblewrap'],
  brew: 'bubblewrap',
  otherwise: 'set WAGGLE_SANDBOX=just-bash',
};

/** A data folder opens only with the major version that wrote it. */
export function postgresOfMajor(major: number): Need {
  return {
    ...POSTGRES,
    major,
    packages: [`postgresql-${major}`],
    brew: `postgresql@${major}`,
    otherwise: `dump the data with PostgreSQL ${major}, restore it into another server and set WAGGLE_DATABASE_URL`,
  };
}

export function describeNeed({ title, major, minimum }: Need): string {
  if (major) return `${title} ${major} (which created the data folder)`;
  return `${title} ${minimum.join('.').replace(/\.0$/, '')} or newer`;
}

/** Reads the first version number in the text. */
export function versionIn(text: string): string | undefined {
  return /(?<![\w.])v?(\d+(?:\.\d+)+|\d+(?=[a-z]))/.exec(text)?.[1];
}

export function accepts(need: Need, version: string): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (need.major) return major === need.major;
  return major > need.minimum[0] || (major === need.minimum[0] && minor >= need.minimum[1]);
}

export function howToInstall(need: Need): string {
  const command =
    process.platform === 'darwin'
      ? `brew install ${need.brew}`
      : `sudo apt-get install ${need.packages[0]}`;
  return `Install it with "${command}", or ${need.otherwise}`;
}
