import type { Type } from '@nestjs/common';
import { Args, Field, Int, ObjectType } from '@nestjs/graphql';
import { WaggleError } from '@waggle/contracts';
import { isId } from '@waggle/platform';

const MAX_PAGE = 500;

export const FIRST_ID = '00000000-0000-0000-0000-000000000000';
export const LAST_ID = 'ffffffff-ffff-ffff-ffff-ffffffffffff';

export interface Page<Item> {
  items: Item[];
  next?: string;
}

export function pageType(name: string, item: () => Type | (abstract new () => object)): Type {
  @ObjectType(name)
  class PageType {
    @Field(() => [item()])
    items!: unknown[];

    @Field(() => String, {
      nullable: true,
      description: 'Pass it as `after` for the following page. Null on the last.',
    })
    next?: string;
  }
  return PageType;
}

export type After = string | null | undefined;

export function First(defaultValue: number): ParameterDecorator {
  const pipe = { transform: (first: number | null) => first ?? defaultValue };
  return Args('first', { type: () => Int, nullable: true, defaultValue }, pipe);
}

export function AfterCursor(): ParameterDecorator {
  return Args('after', { type: () => String, nullable: true });
}

/** Loads one item more than is asked for, to know whether another page follows. */
export async function paged<Item>(
  first: number,
  load: (limit: number) => Promise<Item[]> | Item[],
  cursorOf: (item: Item) => string | number,
): Promise<Page<Item>> {
  if (first < 1 || first > MAX_PAGE) {
    throw new WaggleError('BAD_USER_INPUT', `first must be from 1 to ${MAX_PAGE}.`);
  }
  const loaded = await load(first + 1);
  const last = loaded.length > first ? loaded[first - 1] : undefined;
  return { items: loaded.slice(0, first), next: last ? String(cursorOf(last)) : undefined };
}

function badCursor(): WaggleError {
  return new WaggleError('BAD_USER_INPUT', '"after" must be the `next` of a page, unchanged.');
}

export function idCursor(after: After, otherwise: string): string {
  if (after && !isId(after)) throw badCursor();
  return after || otherwise;
}

export function numberCursor(after: After, otherwise: number, max = 2 ** 31 - 1): number {
  if (after && !(/^\d+$/.test(after) && Number(after) <= max)) throw badCursor();
  return after ? Number(after) : otherwise;
}
