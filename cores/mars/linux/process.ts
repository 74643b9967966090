/** How Linux starts a program: its memory, and the arguments and facts that it finds on its stack. */

import type { Assembly } from "../../backend.ts";
import type { LinkedLibrary } from "../c-library/contents.ts";
import type { Memory } from "../cpu/memory.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import type { MarsWiring } from "../machine.ts";
import { type MemoryLayout, SPARE_TEXT_BYTES } from "../memory-map.ts";
import type { RunSettings } from "../options.ts";
import type { CommonHost, ToolSettings } from "../surroundings.ts";
import { badJumpFault, faultInC } from "./faults.ts";

/** Plain data. The first of its `arguments` is its own name. */
export interface LoadedProgram extends ToolSettings, RunSettings {
  assembly: Assembly;
  layout: MemoryLayout;
  entry: number;
  /** The table of segments, in which a C library finds its thread-local variables. */
  headers: { address: number; count: number };
  /** From the ELF header. Each CPU has its own. */
  flags: number;
  /** Only for assembly source that calls the built-in C library. */
  library?: LinkedLibrary;
  host: CommonHost;
}

// biome-ignore format: a plain list
const Fact = { end: 0, headers: 3, headerBytes: 4, headerCount: 5, pageBytes: 6, entry: 9, secure: 23, random: 25 } as const;
const HEADER_BYTES = 32;
/** A C library makes its stack's guard word of 16 bytes, which need not be secret here. */
const GUARD_SEED = "not very random.";

type CommonWiring = Pick<
  MarsWiring,
  "processor" | "arguments" | "clockHz" | "exitCodeOnLeaving" | "faultOf" | "badPcFault"
>;

/** Puts the processor at the program's entry, and gives the wiring that is the same for every CPU. */
export function startProcess(processor: MarsWiring["processor"], program: LoadedProgram, result: string): CommonWiring {
  const { core, memory } = processor;
  const stackPointer = fillStack(memory, program);
  processor.setRegister("sp", stackPointer);
  // A program without start-up code may name `main` as its entry.
  const afterMain = (program.layout.text.end - SPARE_TEXT_BYTES) | 0;
  if (program.entry === program.assembly.symbols.main) {
    processor.setRegister("a0", program.arguments.length);
    processor.setRegister("a1", stackPointer + 4);
    processor.setRegister("sp", stackPointer - 16);
    processor.link(program.entry, afterMain);
  }
  processor.goTo(program.entry);
  return {
    processor,
    arguments: [],
    clockHz: program.clockHz,
    exitCodeOnLeaving: () => (core.pc === afterMain ? processor.register(result) & 0xff : 0),
    faultOf: (exception) => faultInC(exception, processor),
    badPcFault: () => badJumpFault(processor),
  };
}

/** From the stack pointer up: `argc`, `argv`, an empty environment, the facts, and then the strings. */
function fillStack(memory: Memory, { layout, headers, entry, arguments: args }: LoadedProgram): number {
  let lowest = layout.stack.end;
  const place = (text: string): number => {
    const bytes = new TextEncoder().encode(text);
    lowest -= bytes.length + 1;
    for (const [at, byte] of bytes.entries()) memory.poke(lowest + at, 1, byte);
    return lowest;
  };
  const facts = [
    [Fact.headers, headers.address],
    [Fact.headerBytes, HEADER_BYTES],
    [Fact.headerCount, headers.count],
    [Fact.pageBytes, PAGE_BYTES],
    [Fact.entry, entry],
    [Fact.secure, 0],
    [Fact.random, place(GUARD_SEED)],
    [Fact.end, 0],
  ];
  const words = [args.length, ...args.map(place), 0, 0, ...facts.flat()];
  const bottom = (lowest - 4 * words.length) & -16;
  for (const [index, word] of words.entries()) memory.poke(bottom + 4 * index, 4, word);
  return bottom;
}
