/** What the CPUs share in saying what their next instruction will do. */

import { hex } from "../support/numerals.ts";
import type { Code } from "./cpu/code.ts";
import { Exception } from "./cpu/exception.ts";
import type { Bus, Memory } from "./cpu/memory.ts";
import type { Processor } from "./cpu/processor.ts";
import type { BasicForm } from "./instruction-table.ts";
import type { ServiceConvention, Services } from "./services/service.ts";

export interface Explainer {
  processor: Processor<BasicForm>;
  convention: ServiceConvention;
  /** What the instruction at `pc` will do. It is not a system call. If it will fault, this throws the `Exception`. */
  explain(processor: Processor, code: Code): string;
}

export function explainNext({ processor, convention, explain }: Explainer, services: Services): string {
  const { pc, registers } = processor.core;
  const code = processor.memory.fetch(pc);
  if (!code) return `there is no instruction at ${hex(pc, 8)}`;
  if (code.formAt(pc)?.name === convention.instruction) return explainService(registers, services, convention);
  try {
    return explain(processor, code);
  } catch (thrown) {
    if (thrown instanceof Exception) return `faults: ${thrown.message}`;
    throw thrown;
  }
}

/** Faults where memory would, and changes nothing. */
export function rehearsalBus(memory: Memory): Bus {
  return {
    check: (address, size, action) => memory.check(address, size, action),
    store: (address, size) => memory.check(address, size, "store"),
    load(address, size) {
      memory.check(address, size, "load");
      return memory.peek(address, size);
    },
  };
}

/** Large values are nearly always addresses or bit patterns. */
export function show(value: number): string {
  return Math.abs(value) < 0x400000 ? `${value}` : hex(value, 8);
}

function explainService(registers: Int32Array, services: Services, call: ServiceConvention): string {
  const number = registers[call.number];
  const service = services[number];
  if (!service) return `faults: there is no ${call.instruction} ${number}`;
  const args = call.arguments
    .slice(0, service.args)
    .map((each) => `${call.registerName(each)} = ${show(registers[each])}`);
  return `${call.instruction} ${number}: ${service.name}${args.length ? `, with ${args.join(", ")}` : ""}`;
}
