import { isIP } from 'node:net';

const RANGE = /^([\da-f.:]+)\/(\d{1,3})$/i;
const HOST = /^(\*\.)?(\[[\da-f:.]+\]|[^\s/\\:@?#*[\]]+)(?::(\d{1,5}))?$/i;

export const HOST_RULE_FORMS =
  'wiki.example.com, wiki.example.com:8080, *.example.com, 10.0.0.5 or 10.0.0.0/8';

/** A rule in the one spelling that `allowsHost` reads, or nothing if it is not a rule. */
export function hostRule(typed: string): string | undefined {
  const text = typed.trim().replace(/^https?:\/\/([^/]+)\/?$/i, '$1');
  const [, base = '', bits] = RANGE.exec(text) ?? [];
  if (isIP(base)) return Number(bits) <= (isIP(base) === 4 ? 32 : 128) ? text : undefined;

  const [, wildcard = '', host, port] = HOST.exec(isIP(text) === 6 ? `[${text}]` : text) ?? [];
  if (!host || !URL.canParse(`http://${host}:${port ?? ''}`)) return undefined;
  const name = new URL(`http://${host}`).hostname.replace(/\.$/, '');
  return `${wildcard}${name}${port ? `:${Number(port)}` : ''}`;
}

/** A rule without a port covers every port. */
export function allowsHost(rules: readonly string[], url: URL): boolean {
  const host = url.hostname.replace(/\.$/, '');
  const names = [host, `${host}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`];
  return rules.some((rule) =>
    names.some((name) => (rule.startsWith('*.') ? name.endsWith(rule.slice(1)) : name === rule)),
  );
}
