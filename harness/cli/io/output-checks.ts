/** What a command checks before it starts, so that neither a long run nor a file is lost to a slip in a name. */

import { accessSync, closeSync, constants, existsSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../../errors.ts";
import { CAUSES, causeOf, destinationOf, isFolder, statOf } from "./disk.ts";
import { nearestExisting, wouldBeOneFile } from "./paths.ts";

export interface Destination {
  /** Undefined if this output was not asked for. */
  path: string | undefined;
  isFolder?: boolean;
}

/** Each can be written, and replaces neither an input nor another of them. */
export function checkOutputs(outputs: readonly Destination[], inputs: readonly string[] = []): void {
  const taken: string[] = [];
  for (const { path, isFolder } of outputs) {
    if (path === undefined) continue;
    checkWritable(path, isFolder ? "folder" : "file");
    refuseToReplace(path, inputs);
    if (path.startsWith("/dev/")) continue;
    const destination = destinationOf(path);
    if (taken.some((each) => wouldBeOneFile(each, destination)))
      throw new UsageError(`cannot write two outputs to ${path}; give each a name of its own`);
    taken.push(destination);
  }
}

export function refuseToReplace(output: string, inputs: readonly string[]): void {
  const destination = destinationOf(output);
  const input = inputs.find((each) => destinationOf(each) === destination);
  if (input !== undefined)
    throw new UsageError(`cannot write ${output}: that would replace ${input}, which this command reads`);
}

/** Throws what `writeAtomically` would, as far as that can be known beforehand. It changes nothing. */
function checkWritable(path: string, kind: "file" | "folder"): void {
  const refuse = (cause: string): never => {
    throw new UsageError(`cannot write ${path}: ${cause}`);
  };
  if (path === "") throw new UsageError(`cannot write a ${kind} whose name is empty`);
  if (kind === "file" && (isFolder(path) || path.endsWith("/"))) refuse(CAUSES.EISDIR);
  const isDevice = kind === "file" && statOf(path)?.isFile() === false;
  const folder = kind === "file" ? dirname(destinationOf(path)) : destinationOf(path);
  const nearest = nearestExisting(folder) ?? refuse("there is no such drive");
  if (!isDevice && !isFolder(nearest)) refuse(CAUSES.ENOTDIR);
  try {
    if (existsSync(path)) accessSync(path, constants.W_OK);
    // Only opening a file shows that another program holds it.
    if (statOf(path)?.isFile()) closeSync(openSync(path, constants.O_WRONLY));
    if (!isDevice) accessSync(nearest, constants.W_OK);
  } catch (error) {
    refuse(causeOf(error));
  }
}
