import { dirname, join } from "node:path";
import { baseName, bytesOf, normalisePath, withoutExtension } from "../../../cores/support/files.ts";
import { plural } from "../../../cores/support/numerals.ts";
import { UsageError } from "../../errors.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { folderOf } from "../../program/folder.ts";
import { readProgram } from "../../program/job.ts";
import { ScenarioRunner } from "../../scenario/runner.ts";
import { loadSpec } from "../../spec/spec.ts";
import { studentsCopy } from "../../spec/students-copy.ts";
import { readFile, writeAtomically } from "../io/disk.ts";
import { DiskHost } from "../io/disk-host.ts";
import { refuseToReplace } from "../io/output-checks.ts";
import { EXIT, print } from "../io/terminal.ts";
import { locate } from "../target.ts";

export async function writeStudentsCopy(name: string, flags: { out?: string; starter?: string }): Promise<number> {
  const host = new DiskHost();
  const spec = loadSpec(locate(name, host), host);
  const out = flags.out ?? `${withoutExtension(baseName(spec.path))}-students.yaml`;
  if (!isSpecPath(out)) throw new UsageError(`cannot write ${out}: the copy is a spec, so its name must end in .yaml`);
  const runner = new ScenarioRunner(spec, { files: host });
  const starter = flags.starter === undefined ? undefined : readProgram(normalisePath(flags.starter), host);
  const { yaml, beside } = await studentsCopy(spec, host, { starter, record: (random) => runner.record(random) });
  // A copy that does not load, because it has grown too large, say, must not reach a class.
  loadSpec("copy.yaml", { shipped: new Map(), ...folderOf(new Map([...beside, ["copy.yaml", yaml]])) });

  refuseToReplace(out, host.inputs);
  const missing = [...beside]
    .map(([path, content]) => [join(dirname(out), path), bytesOf(content)] as const)
    .filter(([path, bytes]) => {
      const there = readFile(path);
      if (there && !Buffer.from(there).equals(bytes))
        throw new UsageError(`the copy needs its own ${path}, but another file has that name`);
      return !there;
    });
  for (const [path, content] of [...missing, [out, yaml] as const]) writeAtomically(path, content);
  const hidden = spec.scenarios.filter((each) => each.hidden).length;
  const leftOut = hidden > 0 ? `the model answer and ${plural(hidden, "hidden scenario")}` : "the model answer";
  print(`Wrote ${out}, with ${plural(spec.scenarios.length - hidden, "scenario")}. It leaves out ${leftOut}.`);
  if (beside.size > 0) print(`Hand out these files with it: ${[...beside.keys()].join(", ")}`);
  return EXIT.fine;
}
