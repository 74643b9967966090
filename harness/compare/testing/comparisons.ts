import { join } from "node:path";
import { DiskHost } from "../../cli/io/disk-host.ts";
import { ROOT } from "../../testing/command.ts";
import { loadComparison } from "../comparison.ts";

const FOLDER = join(ROOT, "specs/comparisons");

export function shipped(name) {
  return loadComparison(join(FOLDER, `${name}.yaml`), new DiskHost());
}

/** A comparison written in a test, as `mine.yaml`, with any files beside it. */
export function written(yaml, files = {}) {
  const disk = new DiskHost();
  const all = { "mine.yaml": yaml, ...files };
  return loadComparison("mine.yaml", {
    shipped: disk.shipped,
    list: () => new Map(),
    realPath: (path) => path,
    read: (path) => all[path] ?? disk.read(path),
  });
}

/** The comparison with other memory as its input, and as its result if that is given. */
export function withMemory(comparison, input, result) {
  const contenders = comparison.contenders.map((each) => ({
    ...each,
    setup: [{ ...each.setup[0], action: { set: { memory: input } } }],
    result: result && { ...each.result, action: { expect: { memory: result } } },
  }));
  return { ...comparison, contenders };
}
