/** Reports of a compiled program's faults, with hints in the terms of C. */
import type { Fault } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import type { BadAccess, Exception } from "../cpu/exception.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import type { Processor } from "../cpu/processor.ts";

const NULL_REACH = 16 * PAGE_BYTES;
/** One call may take a large array from the stack. */
const OVERRUN = 0x4000000;

export function faultInC({ kind, message, access, hint: given }: Exception, processor: Processor): Fault {
  const hint = access ? accessHint(access, processor) : given;
  return { kind, message, address: processor.core.pc >>> 0, ...(hint && { hint }) };
}

export function badJumpFault({ core, flow }: Processor): Fault {
  const hint =
    core.pc === 0 && core.calls.depth === 0
      ? "nothing called this code, so it cannot return: end the program with the system call `exit`"
      : "look for a bad function pointer, or a write past the end of a local array, which overwrites the return address";
  const message = `cannot run from ${hex(core.pc, 8)}, which holds no code`;
  return { kind: "bad-pc", message, hint, ...(flow.lastJump !== undefined && { address: flow.lastJump >>> 0 }) };
}

function accessHint({ address, problem }: BadAccess, processor: Processor): string {
  const { stack } = processor.memory.layout;
  const { depth } = processor.core.calls;
  if (problem === "text")
    return "a string in quotes and a `const` variable cannot be changed; copy it into an array first";
  if (address < NULL_REACH)
    return "null pointer: check that the pointer was set, and that `scanf` was given `&x` and not `x`";
  const justBelowStack = address < stack.start && stack.start - address <= OVERRUN;
  if (justBelowStack && processor.register("sp") >>> 0 < stack.start + PAGE_BYTES) {
    return `stack overflow, ${depth} calls deep: look for recursion with no base case, or a very large local array`;
  }
  if (problem === "misaligned")
    return "look for a pointer that was never set, or a cast from a pointer to a smaller type";
  return "look for a pointer that was never set, or an index far outside its array";
}
