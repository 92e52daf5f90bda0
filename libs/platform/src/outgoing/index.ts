export { isPublicAddress } from './addresses.js';
export { fetchThrough, guardedDispatcher, RefusedAddress, type GuardOptions } from './guard.js';
