export function microseconds(action) {
  const start = performance.now();
  action();
  return 1000 * (performance.now() - start);
}
