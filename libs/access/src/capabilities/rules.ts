export const RULE_KINDS = ['tool', 'skill', 'mcp', 'plugin', 'command'] as const;

/**
 * Every name under which something can be granted, each as `KIND:NAME`. A plugin's MCP tool has
 * `mcp:SERVER/TOOL`, `mcp:SERVER` and `plugin:NAME`; a built-in tool only `tool:NAME`.
 */
export type Names = readonly string[];

/** `*` stands for any run of characters. Case is ignored, so that no deny misses by a capital. */
export function matches(pattern: string, name: string): boolean {
  const [first = '', ...rest] = pattern.toLowerCase().split('*');
  const text = name.toLowerCase();
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let at = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
