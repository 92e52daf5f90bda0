import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
/** A network without IPv4 reaches it through these, which end in the IPv4 address. */
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

/** False for private, loopback, link-local and every other special range, and for no address. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || !ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv6') {
    if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(-4).join('.'));
    if (!address.match(GLOBAL_IPV6)) return false;
  }
  return address.range() === 'unicast';
}

export function isInRange(text: string, range: string): boolean {
  if (!ipaddr.isValid(text) || !ipaddr.isValidCIDR(range)) return false;
  const address = ipaddr.process(text);
  const [base, bits] = ipaddr.parseCIDR(range);
  return address.kind() === base.kind() && address.match(base, bits);
}
