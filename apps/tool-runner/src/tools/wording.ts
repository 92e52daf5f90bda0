import type { Summary } from '@waggle/knowledge';

const MAX_NAMED = 10;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few, and how many more there are. */
export function someOf(items: (string | number)[]): string {
  const rest = items.length - MAX_NAMED;
  return items.slice(0, MAX_NAMED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function scanNotes(name: string, { scannedPages }: Pick<Summary, 'scannedPages'>): string[] {
  if (scannedPages.length === 0) return [];
  return [`Scanned pages of ${name}, which could not be read: ${someOf(scannedPages)}.`];
}
