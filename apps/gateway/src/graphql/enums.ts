import { registerEnumType } from '@nestjs/graphql';

/** A GraphQL enum whose names are its values in upper case. */
export function enumOf<const Value extends string>(name: string, values: readonly Value[]) {
  const type = Object.fromEntries(values.map((value) => [value.toUpperCase(), value]));
  registerEnumType(type, { name });
  return type as { [Each in Value as Uppercase<Each>]: Each };
}
