import type { Cpu } from "../cpu.ts";
import { mipsArchitecture } from "../mips/architecture.ts";
import type { Processor } from "../mips/cpu/processor.ts";
import { destination, FCC, SLOTS } from "../mips/cpu/register-file.ts";
import { explain } from "../mips/isa/explain.ts";
import { Register } from "../mips/isa/registers.ts";
import type { Memory } from "./cpu/memory.ts";
import type { LayoutName } from "./memory-map.ts";
import type { Services } from "./services/service.ts";

interface Parts {
  layout: LayoutName;
  processor: Processor;
  memory: Memory;
  services: Services;
  attach: Cpu["attach"];
  /** Hears of each change that is made through the inspector. */
  changed(what: "data" | "pc"): void;
}

/** The debugger's way into a machine. */
export function inspect({ layout, processor, memory, services, attach, changed }: Parts): Cpu {
  const { core } = processor;
  const slotOf = (name: string): number => {
    const slot = SLOTS.get(name);
    if (slot === undefined) throw new RangeError(`MIPS has no register "${name}"`);
    return slot;
  };
  const goTo = (address: number): void => {
    processor.goTo(address);
    processor.flow.lastJump = undefined;
    changed("pc");
  };
  return {
    architecture: mipsArchitecture(layout),
    calls: core.calls,
    get pc() {
      return core.pc >>> 0;
    },
    register: (name) => (name === "pc" ? core.pc : core.registers[slotOf(name)]) >>> 0,
    setRegister(name, value) {
      if (name === "pc") return goTo(value);
      const slot = destination(slotOf(name));
      core.registers[slot] = slot === FCC ? value & 0xff : value;
      changed("data");
    },
    peek: (address) => memory.peek(address, 1),
    poke(address, value) {
      if (!memory.ramAt(address) && !memory.codeAt(address)) return false;
      // Writing what is there already must not create a page, or an instruction where there was none.
      if (memory.peek(address, 1) === (value & 0xff)) return true;
      changed("data");
      return memory.poke(address, 1, value);
    },
    call(target, returnTo) {
      core.registers[Register.ra] = returnTo;
      core.calls.enter(core.pc, target, returnTo);
      goTo(target);
    },
    explain: () => explain(processor, memory, services),
    attach,
  };
}
