import type { Diagnostic } from "../../asm/diagnostics.ts";
import type { ProgramInput } from "../../backend.ts";
import type { MarsAssembly } from "../../mars/assembler/assemble.ts";
import type { Switches } from "../../mars/assembler/settings.ts";
import { assembleWithLibrary, type Linked } from "../../mars/c-library/link.ts";
import { contains } from "../../mars/memory-map.ts";
import { layoutOf, type Platform } from "../dialects.ts";
import { assembleRiscv, type RiscvAssemblerSettings } from "./assemble.ts";
import { LIBRARY_CODE } from "./c-library.ts";
import { detectDialect } from "./detect.ts";

export interface Chosen extends Linked {
  platform: Platform;
}

/** Assembles in the given dialect, or else in the one that the source shows. */
export function assembleInAnyDialect(input: ProgramInput, given: Switches & Partial<RiscvAssemblerSettings>): Chosen {
  const detected = detectDialect(input, given.link);
  const dialect = given.dialect ?? (given.brasilia ? "rars" : detected.dialect);
  const platform = {
    dialect,
    brasilia: given.brasilia ?? (dialect === "rars" && detected.brasilia),
    layout: given.layout,
  };
  const note = (picked: string, because: string): string[] =>
    given.dialect ? [] : [`picked dialect: ${picked}, because ${because}`];
  const picked = note(dialect, detected.because ?? "nothing in the source points to another");
  const assemble = (source: ProgramInput, linking = {}): MarsAssembly =>
    assembleRiscv(source, { ...given, ...platform, ...linking });
  if (dialect === "gnu") {
    const linked = assembleWithLibrary(assemble, input, given.link, LIBRARY_CODE);
    return { ...linked, platform, notes: [...picked, ...linked.notes] };
  }
  const assembly = assemble(input);
  const chosen = { assembly, platform, notes: picked };
  if (assembly.ok || dialect !== "rars" || given.warningsAreErrors) return chosen;

  // RARS refuses it, but it may have been written for a simulator that takes more.
  const refusals = assembly.diagnostics.filter(({ severity }) => severity === "error");
  if (platform.brasilia) {
    const lenient = assemble(input, { lenient: true });
    // What even FPGRARS refuses is what has to be mended.
    return { ...chosen, assembly: lenient.ok ? warnedOf(lenient, refusals) : lenient };
  }
  if (given.dialect || detected.because) return chosen;
  const ripes: Platform = { dialect: "ripes" };
  const retried = assembleRiscv(input, { ...given, ...ripes });
  if (!retried.ok || mixesDataAndCode(retried, refusals)) return chosen;
  const notes = note("ripes", `RARS refuses line ${refusals[0].line} of ${refusals[0].file}`);
  return { assembly: warnedOf(retried, refusals), platform: ripes, notes };
}

function warnedOf(assembly: MarsAssembly, refusals: readonly Diagnostic[]): MarsAssembly {
  const warnings = refusals.map(
    (each): Diagnostic => ({ ...each, severity: "warning", message: `RARS would refuse this: ${each.message}` }),
  );
  return { ...assembly, diagnostics: [...warnings, ...assembly.diagnostics] };
}

/** A forgotten `.data` is a mistake in any dialect. */
function mixesDataAndCode({ sourceMap, sources }: MarsAssembly, refusals: readonly Diagnostic[]): boolean {
  const { text } = layoutOf({ dialect: "ripes" });
  const [{ file, line, column }] = refusals;
  const atDirective = sources[file]?.split("\n", line)[line - 1]?.[column - 1] === ".";
  return (
    atDirective && sourceMap.some((span) => span.file === file && span.line === line && contains(text, span.address))
  );
}
