/** The built page has this in the place of `cores/registry.ts`, so that its first screen loads only three machines. */
import type { Backend } from "../../cores/backend.ts";
import { dcpu16 } from "../../cores/dcpu16/backend.ts";
import { mips } from "../../cores/mips/backend.ts";
import { spectrum } from "../../cores/spectrum/backend.ts";

export let BACKENDS: readonly Backend[] = [dcpu16, mips, spectrum];
export let MACHINE_IDS: readonly string[] = BACKENDS.map(({ id }) => id);

export async function loadAllBackends(): Promise<void> {
  ({ BACKENDS, MACHINE_IDS } = await import("../../cores/registry.ts"));
}
