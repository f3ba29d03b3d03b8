import { BUNDLE_LIMIT, bundle, gzippedSize, packageOf } from "../bundle.ts";
import { fail, printTable, whole } from "../report.ts";

const rowOf = (name, chunks) => ({
  Package: name,
  Minified: whole(Buffer.byteLength(chunks.map(({ code }) => code).join(""))),
  Gzipped: whole(gzippedSize(chunks)),
});

export default async function size() {
  const together = await bundle();
  const apart = await bundle({
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: packageOf, debugName: "packages" }],
    },
  });
  const packages = Map.groupBy(apart, ({ moduleIds }) => packageOf(moduleIds.at(-1) ?? ""));
  printTable("Bytes in a bundle of `playfield`", [
    ...[...packages]
      .toSorted(([, a], [, b]) => gzippedSize(b) - gzippedSize(a))
      .map(([name, chunks]) => rowOf(name, chunks)),
    rowOf("All, as one file", together),
  ]);
  if (gzippedSize(together) > BUNDLE_LIMIT)
    fail(`The bundle is over ${whole(BUNDLE_LIMIT)} bytes.`);
}
