export { isPublicAddress } from './addresses.js';
export {
  fetchThrough,
  guardedDispatcher,
  RefusedAddress,
  type Fetch,
  type GuardOptions,
} from './guard.js';
export { proxyDispatcher } from './proxy.js';
export { causeOf, readUpTo } from './responses.js';
