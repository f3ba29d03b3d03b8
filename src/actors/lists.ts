/** Setting `length` would give up the array's storage, and costs more than a quiet step. */
export function shorten(list: unknown[], length = 0): void {
  while (list.length > length) list.pop();
}

/** `includes` would read the item itself, which in a large scene is a wait for memory. */
export function holds<Item>(list: readonly Item[], item: Item): boolean {
  for (let index = 0; index < list.length; index++) if (list[index] === item) return true;
  return false;
}
