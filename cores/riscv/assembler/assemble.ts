import type { ProgramInput } from "../../backend.ts";
import { assembleWith, type MarsAssembly } from "../../mars/assembler/assemble.ts";
import type { AssemblerSettings, Switches } from "../../mars/assembler/settings.ts";
import { contains } from "../../mars/memory-map.ts";
import { type LedMatrixSize, layoutOf, type Platform, RIPES_BSS, ripesSymbols } from "../dialects.ts";
import { type Branches, RiscvAssembler } from "./assembler.ts";
import { BRASILIA_SYNTAX, EXTENDED_SYNTAXES, RARS_SYNTAX } from "./syntax.ts";

export interface RiscvAssemblerSettings extends Switches, Platform {
  /** In the `rars` dialect, take what FPGRARS does too. */
  lenient?: boolean;
  ledMatrix?: LedMatrixSize;
  library?: AssemblerSettings["library"];
}

const BRANCH_REACH = 0x1000;
/** Each longer branch may push others out of reach. From the third reading, those near the limit are lengthened too. */
const MARGINS = [0, 0, 0x200, 0x800, BRANCH_REACH];

export function assembleRiscv(input: ProgramInput, given: RiscvAssemblerSettings): MarsAssembly {
  const { dialect, brasilia, lenient = false, ledMatrix } = given;
  const settings: AssemblerSettings = {
    ...given,
    extended: dialect !== "rars" || lenient,
    layout: layoutOf(given),
    ...(dialect === "ripes" && { bssBase: RIPES_BSS, predefined: ripesSymbols(ledMatrix) }),
  };
  const syntax = settings.extended ? EXTENDED_SYNTAXES[dialect] : brasilia ? BRASILIA_SYNTAX : RARS_SYNTAX;
  const far = new Set<number>();
  for (let reading = 0; ; reading++) {
    const branches: Branches = { far, near: new Map() };
    const assembly = assembleWith(input, settings, syntax, (context) => new RiscvAssembler(context, dialect, branches));
    const beyond = (reach: number): number[] =>
      [...branches.near]
        .filter(([, { branchDistance }]) => branchDistance < -reach || branchDistance >= reach)
        .map(([ordinal]) => ordinal);
    if (!settings.extended || reading === MARGINS.length || beyond(BRANCH_REACH).length === 0) {
      return { ...assembly, entry: entryOf(assembly, dialect, settings) };
    }
    for (const ordinal of beyond(BRANCH_REACH - MARGINS[reading])) far.add(ordinal);
  }
}

function entryOf(
  { symbols, labels, globals, entry }: MarsAssembly,
  dialect: Platform["dialect"],
  { layout }: AssemblerSettings,
): number {
  const starts = {
    rars: [],
    ripes: [],
    venus: ["__start", "main"].filter((name) => globals.includes(name)),
    gnu: ["_start", "main"],
  };
  const start = starts[dialect].find((name) => labels.includes(name) && contains(layout.text, symbols[name]));
  return start === undefined ? entry : symbols[start];
}
