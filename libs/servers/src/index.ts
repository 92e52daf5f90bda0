export { codeOf, listIfPresent, readIfPresent, writePrivate } from './files.js';
export type { ServerKind } from './local/kind.js';
export { folderOf, LocalServer } from './local/local-server.js';
export {
  endServers,
  SERVER_KINDS,
  startServers,
  type LocalServers,
} from './local/start-servers.js';
export { poll } from './poll.js';
export { isOpenToAll, unprivilegedAccount, type Account } from './processes/account.js';
export { endProcess, identify, isAlive, pidOf, thisProcess } from './processes/identity.js';
export { holdersOf, holdShared, tryLock, type Release } from './processes/lock.js';
export { freePort, tryPort } from './processes/ports.js';
export { hasApt } from './programs/apt.js';
export * from './programs/catalog.js';
export { findProgram, type Program } from './programs/find.js';
export { obtainPrograms, type Progress } from './programs/obtain.js';
