/** What runs for every file uses this and `picked`, because V8's `flat` and `flatMap` are many times slower. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** What `pick` gives, where it gives something. */
export function picked<T, R>(items: readonly T[], pick: (item: T, index: number) => R | undefined): R[] {
  const all: R[] = [];
  for (let index = 0; index < items.length; index++) {
    const result = pick(items[index] as T, index);
    if (result !== undefined) all.push(result);
  }
  return all;
}

export function addTo<Key, T>(lists: Map<Key, T[]>, key: Key, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Groups are in the order of their first items. */
export function groupedBy<Key, T>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}
