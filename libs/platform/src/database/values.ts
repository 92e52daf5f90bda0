import { v7, validate } from 'uuid';

/** Ordered by time, so that new rows land together in their indexes. */
export function newId(): string {
  return v7();
}

/** Check an id from outside with this first: PostgreSQL fails on a malformed one. */
export function isId(value: string): boolean {
  return validate(value);
}

/** PostgreSQL's text can hold neither NUL nor half a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll('\0', '\uFFFD').replace(/\p{Surrogate}/gu, '\uFFFD');
}
