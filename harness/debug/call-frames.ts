/** The calls in progress in a compiled program, each with its registers as far as they can be found. */

import type { Cpu } from "../../cores/cpu.ts";
import type { FrameRule } from "../../cores/debug-info.ts";
import { readNumber } from "../emulator/expression.ts";
import { rangeAt } from "../program/source-index.ts";

export interface CallInProgress {
  /** The next instruction, or for a caller the call. */
  address: number;
  /** What the compiler's tables are asked about: for a caller, the last byte before the return address. */
  position: number;
  /** Undefined where its value is lost. */
  register(name: string): number | undefined;
  frameAddress: number | undefined;
}

const ENTRY_BYTES = 32;

type Registers = CallInProgress["register"];

/**
 * Innermost first. The rules lead from each call to its caller, and the CPU's own list of calls checks them. Where there
 * is no rule, or it leads elsewhere, that list still gives the callers, but not their registers.
 */
export function callsInProgress(rules: readonly FrameRule[], cpu: Cpu): CallInProgress[] {
  const { returnRegister, stackPointer, saved } = cpu.architecture.convention;
  let pending = cpu.calls.frames();
  // The CPU lists a call at once, although its delay slot is still the caller's.
  if (pending[0] && cpu.pc > pending[0].site && cpu.pc < pending[0].returnTo) pending = pending.slice(1);

  const calls: CallInProgress[] = [];
  let [address, position] = [cpu.pc, cpu.pc];
  let register: Registers = (name) => cpu.register(name);
  for (;;) {
    const rule = rangeAt(rules, position) ?? (calls.length === 0 ? ruleOnEntry(cpu) : undefined);
    const base = rule && register(rule.register);
    const frameAddress = rule && base !== undefined ? (base + rule.offset) >>> 0 : undefined;
    calls.push({ address, position, register, frameAddress });
    if (pending.length === 0) return calls;

    const known = new Map<string, number | undefined>();
    if (rule && frameAddress !== undefined) {
      for (const name of [...saved, ...(returnRegister && calls.length === 1 ? [returnRegister] : [])])
        known.set(name, register(name));
      for (const [name, offset] of Object.entries(rule.saved)) known.set(name, wordAt(cpu, frameAddress + offset));
      known.set(stackPointer, frameAddress);
    }
    // A CPU without a register for the return address pushes it with the call.
    const pushed = frameAddress === undefined ? undefined : wordAt(cpu, frameAddress - cpu.architecture.wordUnits);
    const goesBackTo = returnRegister ? known.get(returnRegister) : pushed;
    const index = pending.findIndex(({ returnTo }) => returnTo === goesBackTo);
    const { site, returnTo } = pending[Math.max(0, index)];
    pending = pending.slice(Math.max(0, index) + 1);
    [address, position] = [site, returnTo - 1];
    register = (name) => (index >= 0 ? known.get(name) : undefined);
  }
}

/** A function without rules has no frame yet, if it has only just begun and has changed none of its caller's registers. */
function ruleOnEntry(cpu: Cpu): FrameRule | undefined {
  const { architecture, pc, calls } = cpu;
  const { stackPointer, saved, returnRegister } = architecture.convention;
  const address = calls.innermostTarget;
  if (calls.depth === 0 || !returnRegister || pc < address || pc > address + ENTRY_BYTES) return undefined;
  const peek = (at: number): number => cpu.peek(at);
  for (let at = address; at < pc; at += architecture.decode(peek, at).size) {
    const flow = architecture.dataflow?.(peek, at, {});
    if (!flow || flow.kind === "jump" || flow.kind === "branch") return undefined;
    if (flow.writes.some((name) => name === stackPointer || saved.includes(name))) return undefined;
  }
  return { address, end: pc + 1, register: stackPointer, offset: 0, saved: {} };
}

function wordAt(cpu: Cpu, address: number): number {
  return readNumber({ cpu }, address, cpu.architecture.wordUnits);
}
