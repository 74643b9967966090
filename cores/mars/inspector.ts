import type { Architecture } from "../architecture.ts";
import type { Cpu } from "../cpu.ts";
import type { Processor } from "./cpu/processor.ts";

interface Parts extends Pick<Cpu, "attach" | "explain"> {
  architecture: Architecture;
  processor: Processor;
  /** Hears of each change that is made through the inspector. */
  changed(what: "data" | "pc"): void;
}

/** The debugger's way into a machine. */
export function inspect({ architecture, processor, explain, attach, changed }: Parts): Cpu {
  const { core, memory } = processor;
  const goTo = (address: number): void => {
    processor.goTo(address);
    processor.flow.lastJump = undefined;
    changed("pc");
  };
  return {
    architecture,
    calls: core.calls,
    get pc() {
      return core.pc >>> 0;
    },
    register: (name) => (name === "pc" ? core.pc : processor.register(name)) >>> 0,
    setRegister(name, value) {
      if (name === "pc") return goTo(value);
      processor.setRegister(name, value);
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
      processor.link(target, returnTo);
      core.calls.enter(core.pc, target, returnTo);
      goTo(target);
    },
    explain,
    attach,
  };
}
