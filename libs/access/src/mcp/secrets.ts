import { WaggleError } from '@waggle/contracts';
import type { Secrets } from '@waggle/platform';
import { addressKey, type Address } from './input.js';

/** A header or an environment variable. Without a value, the stored one stays. */
export interface SecretInput {
  name: string;
  value?: string | null;
}

type Holder = Address & { id: string };

export interface SealedSecrets {
  sealedSecrets: string | null;
  secretNames: string[];
  unsetSecrets: string[];
}

const MAX_SECRETS = 100;
const HEADER = { name: /^[\w!#$%&'*+.^`|~-]{1,100}$/, value: /^[\x20-\x7e\t]{0,16384}$/ };
const VARIABLE = { name: /^[A-Za-z_]\w{0,99}$/, value: /^[^\0]{0,65536}$/ };
const OWN_HEADERS = /^(host|connection|upgrade|te|expect|transfer-encoding|content-.*|mcp-.*)$/i;

function refuse(message: string): never {
  throw new WaggleError('BAD_USER_INPUT', message);
}

function contextOf(server: Holder): string {
  return `mcp ${server.id} ${addressKey(server)}`;
}

export function secretsOf(
  secrets: Secrets,
  server: Holder & SealedSecrets,
): Record<string, string> {
  if (!server.sealedSecrets) return {};
  const json = secrets.open(server.sealedSecrets, contextOf(server), "The server's secrets");
  return JSON.parse(json) as Record<string, string>;
}

/** No message repeats what was typed: a value may have landed in the field of a name. */
function checkedSecrets({ url }: Address, given: SecretInput[]): SecretInput[] {
  if (given.length > MAX_SECRETS) refuse(`A server can have ${MAX_SECRETS} secrets.`);
  const [kind, form] = url ? ['header', HEADER] : ['variable', VARIABLE];
  const seen = new Set<string>();
  return given.map((secret, index) => {
    const name = secret.name.trim();
    const value = url ? secret.value?.trim() : secret.value;
    if (!form.name.test(name)) refuse(`The name of ${kind} ${index + 1} is not a ${kind}'s name.`);
    if (url && OWN_HEADERS.test(name)) refuse(`Waggle sets the header ${name} itself.`);
    if (!form.value.test(value ?? '')) {
      refuse(`The value of ${name} is too long, or has characters that a ${kind} cannot hold.`);
    }
    const key = url ? name.toLowerCase() : name;
    if (seen.has(key)) refuse(`${name} is given twice.`);
    seen.add(key);
    return { name, value };
  });
}

/** A stored value stays only for the address that it was entered for. */
export function sealSecrets(
  secrets: Secrets,
  server: Holder,
  given: SecretInput[],
  before?: Holder & SealedSecrets,
): SealedSecrets {
  const wanted = checkedSecrets(server, given);
  const valueless = wanted.filter(({ value }) => value == null).map(({ name }) => name);
  const unsetSecrets = valueless.filter((name) => before?.unsetSecrets.includes(name));
  const kept = valueless.filter((name) => !unsetSecrets.includes(name));

  const unknown = kept.filter((name) => !before?.secretNames.includes(name));
  if (unknown.length > 0) refuse(`Enter a value for ${unknown.join(', ')}.`);
  if (kept.length > 0 && before && addressKey(before) !== addressKey(server)) {
    refuse(`The URL or command has changed. Enter ${kept.join(', ')} again, or remove it.`);
  }
  const stored = kept.length > 0 && before ? secretsOf(secrets, before) : {};
  const values = wanted
    .filter(({ name }) => !unsetSecrets.includes(name))
    .map(({ name, value }) => [name, value ?? stored[name]] as const);
  const json = JSON.stringify(Object.fromEntries(values));
  return {
    sealedSecrets: values.length > 0 ? secrets.seal(json, contextOf(server)) : null,
    secretNames: wanted.map(({ name }) => name),
    unsetSecrets,
  };
}
