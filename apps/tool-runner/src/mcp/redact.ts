const HIDDEN = '[hidden]';
const SHORTEST = 6;
const CREDENTIAL = /auth|token|secret|pass|key|credential|cookie|dsn|connection|database/i;

function hiding(values: string[]): (text: string) => string {
  const forms = values
    .flatMap((value) => [value, value.replace(/^(bearer|basic|token) +/i, '')])
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
    .filter((form) => form.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
  return (text) => forms.reduce((rest, form) => rest.replaceAll(form, HIDDEN), text);
}

/**
 * Servers echo what they were given. An error loses every value. A result loses only those that are
 * named like credentials, since a region or a folder belongs in it.
 */
export function redactors(secrets: Record<string, string>) {
  const credentials = Object.entries(secrets).filter(([name]) => CREDENTIAL.test(name));
  return {
    error: hiding(Object.values(secrets)),
    result: hiding(credentials.map(([, value]) => value)),
  };
}
