import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shippedSpecs } from "../cli/io/package.ts";
import { fileSetOf, folderOf } from "../program/folder.ts";
import { explainFailure } from "../scenario/explain.ts";
import { ScenarioRunner } from "../scenario/runner.ts";
import { loadSpec } from "../spec/spec.ts";
import { projectFile, ROOT } from "./command.ts";

const contentOf = (path) =>
  path.endsWith(".elf") ? new Uint8Array(readFileSync(join(ROOT, path))) : projectFile(path);

/** The given files, and behind them the project's own. */
export function hostWith(files = {}) {
  const given = folderOf(fileSetOf(files));
  const shipped = new Map([...shippedSpecs().keys()].map((name) => [name, `specs/${name}.yaml`]));
  return {
    shipped,
    list: given.list,
    realPath: (path) => given.realPath(path) ?? path,
    read: (path) =>
      given.read(path) ?? (/^(specs|games)\//.test(path) && existsSync(join(ROOT, path)) ? contentOf(path) : undefined),
  };
}

export function specFrom(yaml, files = {}) {
  return loadSpec("spec.yaml", hostWith({ ...files, "spec.yaml": yaml }));
}

/** The explanation of each scenario's failure, or "passed". */
export async function outcomes(spec, settings = {}) {
  const runner = new ScenarioRunner(spec, { files: hostWith(), ...settings });
  const results = [];
  for (const scenario of spec.scenarios) results.push(await runner.test(scenario));
  return results.map(({ failure }) => (failure ? explainFailure(failure) : "passed"));
}
