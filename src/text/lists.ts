// What runs for every file uses these, because V8's own `flat` and `flatMap` are ten times slower.

export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** What `pick` gives, where it gives something. */
export function picked<T, R>(items: readonly T[], pick: (item: T) => R | undefined): R[] {
  const all: R[] = [];
  for (const item of items) {
    const result = pick(item);
    if (result !== undefined) all.push(result);
  }
  return all;
}

export function addTo<Key, T>(lists: Map<Key, T[]>, key: Key, item: T): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
