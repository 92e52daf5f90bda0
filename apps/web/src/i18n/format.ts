import i18next from 'i18next';

function inUnit(value: number, unit: string): string {
  return value.toLocaleString(i18next.language, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return inUnit(ms, 'millisecond');
  return ms < 120_000 ? inUnit(ms / 1000, 'second') : inUnit(ms / 60_000, 'minute');
}

export function formatBytes(bytes: number): string {
  if (bytes < 2 ** 20) return inUnit(Math.ceil(bytes / 2 ** 10), 'kilobyte');
  return inUnit(bytes / 2 ** 20, 'megabyte');
}

export function formatCost(cost: number): string {
  return cost.toLocaleString(i18next.language, {
    style: 'currency',
    currency: 'USD',
    ...(cost < 0.1 && { maximumSignificantDigits: 2 }),
  });
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(i18next.language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
}
