import type { Architecture } from "../architecture.ts";
import type { Counter, Cpu, Probe } from "../cpu.ts";
import type { Processor } from "./cpu/processor.ts";

/** The debugger's way into a machine. */
export class Inspector implements Cpu {
  readonly architecture: Architecture;
  readonly calls: Cpu["calls"];
  readonly explain: Cpu["explain"];
  private readonly processor: Processor;
  /** Hears of each change that is made through the inspector. */
  private readonly changed: (what: "data" | "pc") => void;

  constructor(
    architecture: Architecture,
    processor: Processor,
    explain: Cpu["explain"],
    changed: Inspector["changed"],
  ) {
    this.architecture = architecture;
    this.calls = processor.core.calls;
    this.explain = explain;
    this.processor = processor;
    this.changed = changed;
  }

  get pc(): number {
    return this.processor.core.pc >>> 0;
  }

  readonly register = (name: string): number => (name === "pc" ? this.pc : this.processor.register(name) >>> 0);

  readonly peek = (address: number): number => this.processor.memory.peek(address, 1);

  readonly attach = (probe: Probe | undefined): void => this.processor.attach(probe);

  setRegister(name: string, value: number): void {
    if (name === "pc") this.goTo(value);
    else {
      this.processor.setRegister(name, value);
      this.changed("data");
    }
  }

  poke(address: number, value: number): boolean {
    const { memory } = this.processor;
    if (!memory.ramAt(address) && !memory.codeAt(address)) return false;
    // Writing what is there already must not create a page, or an instruction where there was none.
    if (memory.peek(address, 1) === (value & 0xff)) return true;
    this.changed("data");
    return memory.poke(address, 1, value);
  }

  call(target: number, returnTo: number): void {
    this.processor.link(target, returnTo);
    this.calls.enter(this.processor.core.pc, target, returnTo);
    this.goTo(target);
  }

  count(counter: Counter | undefined): void {
    this.processor.countFor(counter);
  }

  private goTo(address: number): void {
    this.processor.goTo(address);
    this.processor.flow.lastJump = undefined;
    this.changed("pc");
  }
}
