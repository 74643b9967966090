import { BACKENDS } from "../../../cores/registry.ts";
import { extensionOf } from "../../../cores/support/files.ts";
import { UsageError } from "../../errors.ts";
import { isSpecPath } from "../../program/file-set.ts";
import { readFile, writeAtomically } from "./disk.ts";

/** So many characters at the start are the same in every report of one kind. */
const HEAD_LENGTH = 10;

/** In `test --junit a.yaml b.yaml` the report's name was forgotten, and the first spec stands in its place. */
export function writeReport(path: string, text: string): void {
  const isNamedAsInput = isSpecPath(path) || BACKENDS.some(({ extensions }) => extensions.includes(extensionOf(path)));
  const there = isNamedAsInput ? readFile(path) : undefined;
  if (there?.length && !String(Buffer.from(there)).startsWith(text.slice(0, HEAD_LENGTH)))
    throw new UsageError(
      `cannot write ${path}: that would replace a program or a spec; give the report a name of its own`,
    );
  writeAtomically(path, text);
}
