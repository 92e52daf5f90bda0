export const RULE_KINDS = ['tool', 'skill', 'mcp', 'plugin', 'command'];

export function partsOf(rule: string): { kind: string; pattern: string } {
  const colon = rule.indexOf(':');
  return { kind: rule.slice(0, colon).toLowerCase(), pattern: rule.slice(colon + 1) };
}

/** A whole rule typed as the pattern is that rule: `tool:tool:x` would silently match nothing. */
export function ruleOf(kind: string, pattern: string): string {
  const whole = pattern.normalize('NFKC').trimStart();
  const typed = partsOf(whole);
  return whole.includes(':') && RULE_KINDS.includes(typed.kind)
    ? `${typed.kind}:${typed.pattern.trimStart()}`
    : `${kind}:${pattern}`;
}

export function withoutBlanks(rules: string[]): string[] {
  return rules.filter((rule) => partsOf(rule).pattern.trim() !== '');
}
