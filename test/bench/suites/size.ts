import { budgets, bundle, gzippedSize, packageOf } from "../bundle.ts";
import { fail, printTable, whole } from "../report.ts";

const rowOf = (name, chunks) => ({
  Package: name,
  Minified: whole(Buffer.byteLength(chunks.map(({ code }) => code).join(""))),
  Gzipped: whole(gzippedSize(chunks)),
});

export default async function size() {
  const apart = await bundle("src/index.ts", {
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: packageOf, debugName: "packages" }],
    },
  });
  const packages = Map.groupBy(apart, ({ moduleIds }) => packageOf(moduleIds.at(-1) ?? ""));
  const parts = [...packages].toSorted(([, a], [, b]) => gzippedSize(b) - gzippedSize(a));
  const rows = parts.map(([name, chunks]) => rowOf(name, chunks));
  for (const { name, input, limit } of budgets) {
    const chunks = await bundle(input);
    rows.push(rowOf(`${name}, as one file`, chunks));
    if (gzippedSize(chunks) > limit) fail(`${name} is over ${whole(limit)} bytes.`);
  }
  printTable("Bytes in a bundle of `playfield`", rows);
}
