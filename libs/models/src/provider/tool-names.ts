import { createHash } from 'node:crypto';
import type { ToolSpec } from '@waggle/contracts';

/** A name that every provider accepts. The digest keeps rewritten names apart. */
export function wireToolName(name: string): string {
  if (/^[\w-]{1,64}$/.test(name)) return name;
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.replace(/[^\w-]/g, '_').slice(0, 55)}_${digest}`;
}

/** A name that was not offered stays as the model wrote it, for the loop to refuse. */
export function ownToolName(wireName: string, offered: readonly ToolSpec[]): string {
  return offered.find((tool) => wireToolName(tool.name) === wireName)?.name ?? wireName;
}
