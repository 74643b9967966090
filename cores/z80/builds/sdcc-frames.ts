/** What SDCC's `.cdb` leaves to be read from the code: where a function ends, and whether IX points at its frame. */
import type { Instruction } from "../../architecture.ts";
import type { CompiledFunction, DebugInfo, FrameRule } from "../../debug-info.ts";
import type { Mark } from "./description.ts";

/** `push ix` and the return address lie between IX and the stack pointer as it was before the call. */
export const FRAME_ABOVE_IX = 4;
const SETS_UP_IX = /^push ix;ld ix,\$0+;add ix,sp$/;
const LONGEST_EPILOGUE = 16;

type Decode = (address: number) => Instruction;

/** Each function's `end` is given as an instruction of its epilogue. */
export function withFrames(debugInfo: DebugInfo, marks: readonly Mark[], decode: Decode): DebugInfo {
  const starts = [...new Set(marks.map(({ address }) => address))].sort((a, b) => a - b);
  const frames: FrameRule[] = [];
  let next = 0;
  const functions = debugInfo.functions.map((each, index): CompiledFunction => {
    const end = Math.min(pastEpilogue(each.end, decode), debugInfo.functions[index + 1]?.address ?? 0x10000);
    const lines: number[] = [];
    for (; next < starts.length && starts[next] < end; next++)
      if (starts[next] > each.address) lines.push(starts[next]);
    // Without IX the variables are found from the stack pointer, at offsets that SDCC does not record.
    if (lines.length === 0 || !setsUpIx(each.address, decode)) return { ...each, end };
    const [body, epilogue] = [lines[0], lines[lines.length - 1]];
    const saved = { ix: -FRAME_ABOVE_IX };
    frames.push({ address: body, end: epilogue + 1, register: "ix", offset: FRAME_ABOVE_IX, saved });
    return { ...each, end, body };
  });
  return { ...debugInfo, functions, frames };
}

function pastEpilogue(from: number, decode: Decode): number {
  let address = from;
  for (let count = 0; count < LONGEST_EPILOGUE; count++) {
    const { size, flow } = decode(address);
    address += size;
    if (flow === "return" || flow === "jump") break;
  }
  return address;
}

function setsUpIx(address: number, decode: Decode): boolean {
  const first = decode(address);
  const second = decode(address + first.size);
  const third = decode(second.address + second.size);
  return SETS_UP_IX.test([first, second, third].map(({ text }) => text).join(";"));
}
