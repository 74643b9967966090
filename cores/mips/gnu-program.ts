/** Makes a Linux program of source in the `gnu` dialect, such as the output of `gcc -S`. */

import { type Diagnostic, diagnosticAt, startOf } from "../asm/diagnostics.ts";
import type { Assembly, ProgramInput } from "../backend.ts";
import type { Range } from "../cpu.ts";
import { assembleWith } from "../mars/assembler/assemble.ts";
import type { Switches } from "../mars/assembler/settings.ts";
import { assembleWithLibrary, isCompiled, type LibraryCode } from "../mars/c-library/link.ts";
import { processLayout } from "../mars/linux/layout.ts";
import { type Built, builtProgram } from "../mars/linux/program.ts";
import { contains, LAYOUTS, type MemoryLayout } from "../mars/memory-map.ts";
import type { Options } from "../options.ts";
import { isFromMipsCompiler } from "./assembler/assemble.ts";
import { bigEndianLine } from "./assembler/byte-order.ts";
import { formTable } from "./assembler/forms.ts";
import { GnuMipsAssembler } from "./assembler/gnu.ts";
import { GNU_SYNTAX } from "./assembler/syntax.ts";
import { NAN_2008_FLAG } from "./cpu/core.ts";

const LAYOUT: MemoryLayout = { ...LAYOUTS.default, data: { start: 0x10000000, end: 0x14000000 } };

const LIBRARY: LibraryCode = {
  ask: (service) => `li $v0, ${service}; syscall`,
  callBack: "beqz $t9, 2f; jalr $t9; move $a0, $v0",
  leave: "jr $ra",
  floats: (source) => (/^\s*\.(?:module\s+softfloat|gnu_attribute 4, 3)/m.test(source) ? "none" : "double"),
  linker: "mipsel-linux-gnu-gcc -static program.s -o program -lm",
};

/** A compiler's output that did not assemble gets a first error that says what to do. */
export function withCompilerAdvice<Failed extends Assembly>(failed: Failed, input: ProgramInput): Failed {
  const isMips = isFromMipsCompiler(input);
  const source = failed.sources[input.name] ?? "";
  if (!isMips && (!isCompiled(source) || /\$(?:sp|29|31|ra)\b/.test(source))) return failed;
  const [message, hint] = isMips
    ? ["a compiler made this source, and this dialect does not take it", "set the option `dialect` to `gnu`"]
    : ["a compiler made this source for another CPU", "for MIPS, use `mipsel-linux-gnu-gcc -S hello.c`"];
  const advice = diagnosticAt("error", startOf(input.name), message, hint);
  return { ...failed, diagnostics: isMips ? [advice, ...failed.diagnostics] : [advice] };
}

export function buildGnuProgram(input: ProgramInput, switches: Switches, options: Options): Built {
  const { assembly, library, notes } = assembleWithLibrary(
    (source, linking) => {
      const predefined = { __gnu_local_gp: LAYOUT.globalPointer, _gp: LAYOUT.globalPointer };
      const settings = { ...switches, ...linking, extended: true, startAtMain: true, layout: LAYOUT, predefined };
      return assembleWith(source, settings, GNU_SYNTAX, (context) => new GnuMipsAssembler(context, formTable("gnu")));
    },
    input,
    switches.link,
    LIBRARY,
  );
  if (!assembly.ok) return { assembly, notes: [] };
  const refusals = byteOrderErrors(assembly);
  if (refusals.length > 0) return { assembly: { ...assembly, ok: false, diagnostics: refusals }, notes: [] };
  const { segments, symbols, labels } = assembly;
  const endIn = (range: Range): number =>
    segments.reduce((end, { address, data }) => (contains(range, address) ? address + data.length : end), range.start);
  const code = { start: LAYOUT.text.start, end: Math.ceil(endIn(LAYOUT.text) / 4) * 4 };
  const parts = [
    { ...code, writable: false },
    { start: LAYOUT.data.start, end: Math.max(endIn(LAYOUT.data), LAYOUT.heapBase), writable: true },
  ];
  const start = ["__start", "_start"].find((name) => labels.includes(name));
  const image = {
    layout: { ...processLayout(parts, code), globalPointer: LAYOUT.globalPointer },
    entry: start ? symbols[start] : assembly.entry,
    headers: { address: 0, count: 0 },
    flags: /^\s*\.nan\s+2008/m.test(assembly.sources[input.name]) ? NAN_2008_FLAG : 0,
    library,
  };
  return builtProgram(input.name, assembly, image, options, notes);
}

function byteOrderErrors({ sources }: Assembly): Diagnostic[] {
  return Object.entries(sources).flatMap(([file, source]) => {
    const line = isCompiled(source) && bigEndianLine(source);
    if (!line) return [];
    const message = "this line shows that the source is for big-endian MIPS, but this machine is little-endian";
    return diagnosticAt("error", { ...startOf(file), line }, message, "compile it with `-EL`");
  });
}
