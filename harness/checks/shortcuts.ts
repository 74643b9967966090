import type { Cpu } from "../../cores/cpu.ts";
import type { Beside, Inline, Lodging, Step } from "../../cores/inline.ts";
import type { Machine } from "../../cores/machine.ts";
import { NOWHERE, type Site } from "./log.ts";
import { type Move, PAGE_BITS, PAGE_SIZE } from "./marks.ts";
import type { Plan } from "./plans.ts";
import { type Frame, MOST_FRAMES, UNTOUCHED } from "./procedures.ts";
import {
  ASK_BITS,
  Ask,
  CALL_WORDS,
  Call,
  Fact,
  type Layout,
  MOST_SAVED,
  PAGE_ENTRIES,
  Room,
  SAVED_WORDS,
  Saved,
  type State,
} from "./room.ts";
import { UsualCase } from "./usual-case.ts";

/** The checker, which has the last word on everything. */
export interface Rules {
  planAt(address: number): Plan;
  /** Finishes with the last instruction. False if the next ones must be seen one by one. */
  handOver(): boolean;
  /** With the `jump` whose delay slot runs next, if there is one. */
  takeBack(jump: Site | undefined): void;
  /** `check`, `read` and `write` are then about this instruction. */
  begin(plan: Plan, address: number, cycle: number): Site;
  check(): void;
  read(address: number, size: number): void;
  write(address: number, size: number): void;
  moveStack(plan: Plan, site: Site): void;
  /** A call or a return has come to `next`. */
  follow(plan: Plan, site: Site, next: number): void;
}

/** Enough for the marks of some 3 MB. Only what is used takes real memory. */
const ROOM_BYTES = 7 * 2 ** 20;
const NO_PAGE = -1;

/**
 * The checks in translated code. That code shares the checker's state, and keeps the marks itself in the usual case,
 * in which there can be no finding. For all else it asks the checker.
 */
export class Shortcuts implements Inline {
  readonly bytes = ROOM_BYTES;
  private readonly machine: Machine;
  private readonly cpu: Cpu;
  private readonly rules: Rules;
  private readonly state: State;
  /** The translated instructions, which their code names by their places here. */
  private readonly steps: { plan: Plan; address: number; access: Step["access"] }[] = [];
  private readonly site: Site = { address: NOWHERE, cycle: 0 };
  private layout: Layout | undefined;
  private room: Uint8Array = new Uint8Array(0);
  private used = 0;
  /** By number, the addresses in the room of the pages of marks that are there. */
  private readonly pages = new Map<number, number>();

  constructor(machine: Machine, cpu: Cpu, rules: Rules, state: State) {
    this.machine = machine;
    this.cpu = cpu;
    this.rules = rules;
    this.state = state;
  }

  moveIn({ room, register }: Lodging): void {
    const { registers } = this.cpu.architecture;
    this.room = room;
    this.used = 0;
    this.moveState(this.intoRoom);
    const earlier = this.intoRoom(new Int32Array(registers.length));
    this.layout = {
      facts: this.intoRoom(new Int32Array(Object.keys(Fact).length)),
      calls: this.intoRoom(new Int32Array(CALL_WORDS * (1 + MOST_FRAMES))),
      lastCycle: this.intoRoom(new Float64Array(1)),
      pageTable: this.intoRoom(new Int32Array(2 * PAGE_ENTRIES).fill(NO_PAGE)),
      present: registers.map(({ name }) => register(name)),
      earlier: registers.map((_, number) => earlier.subarray(number, number + 1)),
    };
  }

  moveOut(): void {
    const out: Move = (values) => values.slice() as typeof values;
    this.moveState(out);
    for (const number of this.pages.keys()) this.state.memory.movePage(number * PAGE_SIZE, out);
    this.pages.clear();
    this.layout = undefined;
  }

  write(step: Step): Beside | undefined {
    const { address, access, jump } = step;
    const plan = this.rules.planAt(address);
    if (plan.serviceArguments || (plan.flow === "call") !== (jump?.calls ?? false)) return undefined;
    if (this.state.procedures.saved.length > MOST_SAVED) return undefined;
    const number = this.steps.push({ plan, address, access }) - 1;
    return new UsualCase(new Room(this.state, this.layout as Layout), plan, step, number).beside();
  }

  begin(budget: number): boolean {
    const layout = this.layout as Layout;
    if (!this.rules.handOver()) return false;
    layout.lastCycle[0] = this.machine.cycles + budget;
    this.state.registers.words = layout.present;
    this.publish(layout);
    return true;
  }

  end(left: number, jump: number | undefined): void {
    this.collect(this.layout as Layout);
    this.state.registers.words = undefined;
    this.rules.takeBack(jump === undefined ? undefined : this.siteAt(jump, left + 1));
  }

  hear(question: number, value: number, left: number): void {
    const { rules } = this;
    const { registers, procedures } = this.state;
    const layout = this.layout as Layout;
    const { plan, address, access } = this.steps[question >> ASK_BITS];
    this.collect(layout);
    const site = rules.begin(plan, address, layout.lastCycle[0] - left);
    switch (question & ((1 << ASK_BITS) - 1)) {
      case Ask.everything:
        registers.words = layout.earlier;
        rules.check();
        registers.words = layout.present;
        if (access) this.tellAccess(access, value >>> 0);
        break;
      case Ask.returnAddress:
        procedures.stored(plan, value >>> 0, access?.size ?? 0, site);
        break;
      case Ask.stack:
        rules.moveStack(plan, site);
        break;
      case Ask.transfer:
        rules.follow(plan, site, value >>> 0);
    }
    this.publish(layout);
  }

  private tellAccess({ action, size }: NonNullable<Step["access"]>, address: number): void {
    for (let at = 0; at < size; at += 4) {
      if (action === "load") this.rules.read(address + at, Math.min(size, 4));
      else this.rules.write(address + at, Math.min(size, 4));
    }
    this.admit(address);
  }

  /** Puts the marks of an address's page where translated code finds them, while there is room. */
  private admit(address: number): void {
    const { pageTable } = this.layout as Layout;
    const number = address >>> PAGE_BITS;
    const entry = 2 * (number % PAGE_ENTRIES);
    if (pageTable[entry] === number) return;
    if (!this.pages.has(number)) {
      if (this.used + 2 * PAGE_SIZE > this.room.length) return;
      this.pages.set(number, this.state.memory.movePage(address, this.intoRoom).byteOffset);
    }
    pageTable[entry] = number;
    pageTable[entry + 1] = (this.pages.get(number) as number) - 2 * number * PAGE_SIZE;
  }

  private publish({ facts, calls }: Layout): void {
    const { registers, procedures, stack, arrays } = this.state;
    const { top } = procedures;
    facts[Fact.lastJoined] = arrays.lastJoined;
    facts[Fact.stackFloor] = stack.floor;
    facts[Fact.stackReach] = Math.max(0, stack.ceiling - stack.floor + 1);
    facts[Fact.stackPointer] = stack.pointer;
    facts[Fact.depth] = registers.depth;
    facts[Fact.callCount] = procedures.calls;
    facts[Fact.top] = 0;
    facts[Fact.cameBackTo] = calls[Call.grew] = calls[Call.lowest] = NOWHERE;
    calls[Call.number] = procedures.call;
    calls[Call.returnTo] = top ? top.returnTo : NOWHERE;
    calls[Call.slot] = top ? top.slot : NOWHERE;
    calls[Call.touched] = 0;
    if (!top) return;
    for (const register of top.touched) {
      const index = procedures.saved.indexOf(register);
      calls[Call.touched] |= 1 << index;
      calls[Call.saved + index * SAVED_WORDS + Saved.state] = top.saved[register]?.state ?? UNTOUCHED;
    }
  }

  /** Takes in what translated code has noted since `publish`. */
  private collect({ facts, calls }: Layout): void {
    const { procedures, stack } = this.state;
    for (let at = 0; 4 * at <= facts[Fact.top]; at += CALL_WORDS) {
      if (at > 0) this.collectEntry(calls, at);
      if (procedures.top) this.collectCall(calls, at, procedures.top);
    }
    stack.pointer = facts[Fact.stackPointer] >>> 0;
    procedures.calls = facts[Fact.callCount];
    if (facts[Fact.cameBackTo] === NOWHERE) return;
    const site = this.siteAt(facts[Fact.cameBackFrom], facts[Fact.cameBackFromTime]);
    procedures.cameBack(site, facts[Fact.cameBackTo] >>> 0);
  }

  private collectEntry(calls: Int32Array, at: number): void {
    const { procedures, stack } = this.state;
    const site = this.siteAt(calls[at + Call.site], calls[at + Call.time]);
    stack.pointer = calls[at + Call.stackPointer] >>> 0;
    procedures.calls = calls[at + Call.number] - 1;
    procedures.enter(
      site,
      calls[at + Call.target] >>> 0,
      calls[at + Call.returnTo] >>> 0,
      calls[at + Call.callersValues],
    );
  }

  private collectCall(calls: Int32Array, at: number, frame: Frame): void {
    const { procedures } = this.state;
    const known = frame.touched.length;
    if (calls[at + Call.slot] !== NOWHERE) frame.slot = calls[at + Call.slot] >>> 0;
    if (calls[at + Call.grew] !== NOWHERE)
      procedures.stackMoved(
        this.siteAt(calls[at + Call.grew], calls[at + Call.grewTime]),
        calls[at + Call.lowest] >>> 0,
      );
    for (let bits = calls[at + Call.touched], index = 0; bits !== 0; bits >>= 1, index++) {
      if ((bits & 1) === 0) continue;
      const entry = at + Call.saved + index * SAVED_WORDS;
      const site = this.siteAt(calls[entry + Saved.site], calls[entry + Saved.time]);
      frame.touch(procedures.saved[index], site, calls[entry + Saved.value] >>> 0).state = calls[entry + Saved.state];
    }
    if (frame.touched.length > known + 1)
      frame.touched.sort((a, b) => (frame.saved[a]?.cycle ?? 0) - (frame.saved[b]?.cycle ?? 0));
  }

  /** It is good until the next. */
  private siteAt(address: number, left: number): Site {
    this.site.address = address >>> 0;
    this.site.cycle = (this.layout as Layout).lastCycle[0] - left;
    return this.site;
  }

  private moveState(move: Move): void {
    const { registers, procedures, arrays } = this.state;
    registers.move(move);
    procedures.shared.filledBy = move(procedures.shared.filledBy);
    arrays.reaches = move(arrays.reaches);
  }

  private readonly intoRoom: Move = (values) => {
    const Kind = values.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => typeof values;
    const moved = new Kind(this.room.buffer, this.room.byteOffset + this.used, values.length);
    moved.set(values);
    this.used += Math.ceil(values.byteLength / 8) * 8;
    return moved;
  };
}
