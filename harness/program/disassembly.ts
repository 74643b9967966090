import type { Architecture } from "../../cores/architecture.ts";
import type { Program, Segment } from "../../cores/backend.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import { hexDigits } from "../../cores/support/numerals.ts";
import { showPlace } from "./file-line.ts";
import { isInBank, SourceIndex } from "./source-index.ts";

const LISTED_UNITS = 8;

/** Memory units as a listing shows them: grouped into words where all instructions are whole words. */
export function showUnits(units: ArrayLike<number>, { unitBits, cellUnits }: Architecture, asWords: boolean): string {
  const size = asWords && units.length % cellUnits === 0 ? cellUnits : 1;
  const digits = Array.from(units, (unit) => hexDigits(unit, unitBits / 4));
  return Array.from({ length: units.length / size }, (_, at) =>
    digits
      .slice(at * size, (at + 1) * size)
      .reverse()
      .join(""),
  ).join(" ");
}

/** The memory unit that a program puts at an address, or 0 if it puts none there. */
export function unitAt({ segments }: Pick<Program, "segments">, address: number, bank?: number): number {
  const segment = segments.find(
    (each) => isInBank(each, bank) && address >= each.address && address < each.address + each.data.length,
  );
  return segment?.data[address - segment.address] ?? 0;
}

/** Source that assembles to the same memory, with addresses and machine code in comments. */
export function disassemble(
  program: Pick<Program, "segments">,
  architecture: Architecture,
  names?: SourceIndex,
): string {
  return program.segments
    .map((segment) => (segment.isData ? listData : disassembleSegment)(segment, architecture, names))
    .join("\n");
}

function listData({ address: start, data }: Segment, architecture: Architecture, names?: SourceIndex): string {
  const { commentMark, unitDirective, addressBits, unitBits } = architecture;
  const lines = [`${architecture.originDirective(start)}  ${commentMark} data`];
  for (let from = 0, to = 1; from < data.length; from = to++) {
    while (to < Math.min(data.length, from + LISTED_UNITS) && !names?.labelAt(start + to)) to++;
    const label = names?.labelAt(start + from);
    const units = Array.from(data.subarray(from, to), (unit) => `0x${hexDigits(unit, unitBits / 4)}`);
    if (label) lines.push(`${label}:`);
    lines.push(
      `        ${unitDirective} ${units.join(", ")}  ${commentMark} ${hexDigits(start + from, addressBits / 4)}`,
    );
  }
  return `${lines.join("\n")}\n`;
}

function disassembleSegment(
  { address: start, data, bank }: Segment,
  architecture: Architecture,
  names?: SourceIndex,
): string {
  const peek = (address: number): number => data[address - start] ?? 0;
  const starts = new Set<number>();
  const targets = new Set<number>();
  for (let address = start; address < start + data.length; ) {
    const { size, target } = architecture.decode(peek, address);
    starts.add(address);
    if (target !== undefined) targets.add(target);
    address += size;
  }
  const digits = architecture.addressBits / 4;
  const label = (address: number): string | undefined =>
    starts.has(address)
      ? (names?.labelAt(address, bank) ?? (targets.has(address) ? `L${hexDigits(address, digits)}` : undefined))
      : undefined;
  const comment = architecture.commentMark;

  const lines = [architecture.originDirective(start) + (bank === undefined ? "" : `  ${comment} bank ${bank}`)];
  for (const address of starts) {
    const { size, text } = architecture.decode(peek, address, label);
    const units = data.subarray(address - start, address - start + size);
    if (label(address)) lines.push(`${label(address)}:`);
    // The last instruction may be cut short by the end of the file.
    const shown = units.length < size ? `${architecture.unitDirective} ${units.join(", ")}` : text;
    lines.push(
      `        ${shown.padEnd(32)}${comment} ${hexDigits(address, digits)}  ${showUnits(units, architecture, true)}`,
    );
  }
  return `${lines.join("\n")}\n`;
}

/** Each source line beside its address and machine code. A line of several instructions shows them all. */
export function listing(program: Program, architecture: Architecture): string {
  const names = new SourceIndex(program);
  const digits = architecture.addressBits / 4;
  const row = (address: number, size: number, code: boolean, peek: (address: number) => number): string => {
    const shown = Math.min(size, (LISTED_UNITS * 8) / architecture.unitBits);
    const units = showUnits(
      Array.from({ length: shown }, (_, offset) => peek(address + offset)),
      architecture,
      code,
    );
    return `${hexDigits(address, digits)}  ${units}${shown < size ? "…" : ""}`;
  };
  const rowsByLine = new Map<string, { code: string; text?: string }[]>();
  for (const { address, size, file, line, kind, bank } of program.sourceMap) {
    const peek = (at: number): number => unitAt(program, at, bank);
    const rows = getOrAdd(rowsByLine, showPlace({ file, line }), () => []);
    if (kind === "data") rows.push({ code: row(address, size, false, peek) });
    for (let at = address; kind === "code" && at < address + size; ) {
      const instruction = architecture.decode(peek, at, (each) => names.labelAt(each, bank) ?? names.labelAt(each));
      rows.push({ code: row(at, instruction.size, true, peek), text: instruction.text });
      at += instruction.size;
    }
  }

  const width = digits + 3 + LISTED_UNITS * 3;
  const files = Object.entries(program.sources).map(([file, source]) => {
    const lines = source
      .replace(/\n$/, "")
      .split("\n")
      .flatMap((text, index) => {
        const rows = rowsByLine.get(showPlace({ file, line: index + 1 })) ?? [];
        const head =
          `${String(index + 1).padStart(5)}  ${(rows.length === 1 ? rows[0].code : "").padEnd(width)}${text}`.trimEnd();
        return rows.length > 1
          ? [head, ...rows.map((each) => `       ${each.code.padEnd(width)}            ${each.text ?? ""}`.trimEnd())]
          : [head];
      });
    return `${file}\n${lines.join("\n")}\n`;
  });
  return files.join("\n");
}
