import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { findProgram } from "./host.ts";
import { timeOf } from "./timing.ts";

/** A whole run of spim, less its start-up, in ms. Undefined if it is not installed. */
export function runSpim(path: string): { ms: number; printed: string } | undefined {
  const spim = findProgram("spim");
  if (!spim) return undefined;
  let printed = "";
  const startUp = timeOf(() => spawnSync(spim, [], { input: "quit\n" }));
  const whole = timeOf(() => {
    printed = execFileSync(spim, ["-file", path], { input: "", encoding: "utf8" });
  });
  // Its banner comes first.
  return { ms: whole - startUp, printed: printed.slice(printed.trimEnd().lastIndexOf("\n") + 1) };
}

export type Z80ex = (image: Uint8Array) => { ms: number; states: number; registers: Record<string, number> };

/** Undefined without a C compiler and the library. */
export function compileZ80ex(folder: string): Z80ex | undefined {
  const driver = join(folder, "z80ex-driver");
  // Linked statically, its calls are as cheap as they can be.
  const flags = ["-O2", "harness/benchmark/z80ex-driver.c", "-o", driver, "-l:libz80ex.a"];
  if (spawnSync("gcc", flags).status !== 0) return undefined;
  return (image) => {
    const printed = execFileSync(driver, { input: image, encoding: "utf8" });
    const [ms, states, de, hl] = printed.split(" ").map(Number);
    return { ms, states, registers: { de, hl } };
  };
}
