export const FILTER_NAMES = ['person', 'action', 'text', 'from', 'to'] as const;

/** The start of a day, or of a later one, where the browser is. */
function midnight(day: string | null, daysLater = 0): string | undefined {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + daysLater);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** The API's filter for a page's URL, which names whole days. */
export function filterOf(search: URLSearchParams): Record<string, string> {
  const given = Object.entries({
    person: search.get('person'),
    action: search.get('action'),
    text: search.get('text'),
    since: midnight(search.get('from')),
    before: midnight(search.get('to'), 1),
  });
  return Object.fromEntries(given.flatMap(([name, value]) => (value ? [[name, value]] : [])));
}
