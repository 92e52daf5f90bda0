export { CappedChild, keepWatch } from './capped-child.js';
export { WarmPool } from './warm-pool.js';
