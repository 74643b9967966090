import type { Architecture, MemoryRegion } from "../architecture.ts";
import type { Range } from "../cpu.ts";
import { MARS_LEXER } from "./assembler/literals.ts";
import type { MemoryLayout } from "./memory-map.ts";

type Shared = "unitBits" | "addressBits" | "wordUnits" | "programCounter" | "regions" | "unitDirective" | "commentMark";

/** What the descriptions of MIPS and RISC-V have in common. */
export function sharedArchitecture(layout: MemoryLayout): Pick<Architecture, Shared | "lexer"> {
  return {
    unitBits: 8,
    addressBits: 32,
    wordUnits: 4,
    programCounter: "pc",
    regions: regionsOf(layout),
    unitDirective: ".byte",
    commentMark: "#",
    lexer: MARS_LEXER,
  };
}

/** The parts of a memory map, as a debugger lists them. */
function regionsOf(layout: MemoryLayout): MemoryRegion[] {
  const { data, dataBase, externBase, heapBase, stack } = layout;
  const region = (name: string, { start, end }: Range): MemoryRegion => ({ name, start, size: end - start });
  if (layout.mapped) {
    const { text, mapped, devices } = layout;
    const outsideText = ({ start, end }: Range): Range =>
      start <= text.start && text.start < end ? { start: text.end, end } : { start, end };
    const own = mapped.map((range) => region(range.writable ? "data" : "constants", outsideText(range)));
    return inOrder([
      region("text", text),
      ...own,
      region("heap", data),
      region("stack", stack),
      region("devices", devices),
    ]);
  }
  // Where the heap and the stack grow towards each other in one range, each is shown half of it.
  const shared = stack.start === heapBase;
  const heapEnd = shared ? (heapBase + data.end) / 2 : data.end;
  return inOrder([
    region("text", layout.text),
    region("extern", { start: externBase, end: externBase < dataBase ? dataBase : heapBase }),
    region("data", { start: dataBase, end: externBase < dataBase ? heapBase : externBase }),
    region("heap", { start: heapBase, end: heapEnd }),
    region("stack", { start: shared ? heapEnd : stack.start, end: stack.end }),
    region("kernel text", layout.kernelText),
    region("kernel data", layout.kernelData),
    region("devices", layout.devices),
  ]);
}

/** One that lies within an earlier one is left out. */
function inOrder(regions: readonly MemoryRegion[]): MemoryRegion[] {
  const sorted = regions.filter(({ size }) => size > 0).sort((a, b) => a.start - b.start);
  const isWithin = (inner: MemoryRegion, outer: MemoryRegion): boolean =>
    inner.start + inner.size <= outer.start + outer.size;
  return sorted.filter((each, index) => !sorted.slice(0, index).some((earlier) => isWithin(each, earlier)));
}
