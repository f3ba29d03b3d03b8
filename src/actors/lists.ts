/** Setting `length` would give up the array's storage, and costs more than a quiet step. */
export function shorten(list: unknown[], length = 0): void {
  while (list.length > length) list.pop();
}
