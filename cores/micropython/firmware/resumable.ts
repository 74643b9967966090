// Rewrites functions so that a running call can be left and taken up again, by the method of Binaryen's Asyncify.
//
// A global holds the mode. After each call that might change it, a function checks the mode. Unless it is RUNNING, the
// function returns at once. When UNWINDING it first writes its locals and the call's number to its frame in linear memory.
// Called again while REWINDING, it reads them back and branches straight to that call. A paused program is then nothing
// but memory, which can be copied, and searched by the garbage collector.

import {
  addToGlobal,
  applyToStack,
  block,
  branch,
  constant,
  get,
  getGlobal,
  load,
  plain,
  set,
  setGlobal,
  sizeOf,
  store,
  unless,
  zero,
} from "./instructions.ts";
import { layout } from "./layout.ts";
import {
  type Block,
  I32,
  type Instruction,
  instructionsOf,
  isBlock,
  Op,
  present,
  type Scope,
  type WasmFunction,
} from "./wasm.ts";

/**
 * At each call that can be taken up again, every local has two possible origins, and V8's optimiser gives each such
 * merge a slot on the native stack: 55 KB for one call of the bytecode loop. A function with more merges than this
 * keeps its locals in its frame all the time instead.
 */
const MOST_MERGES = 400;

/** The indexes of the globals that hold the mode, and the address at which the next frame begins. */
interface Globals {
  mode: number;
  frameTop: number;
}

/** A local's place in its function's frame. */
interface Slot {
  type: number;
  index: number;
  offset: number;
}

type Test = (instruction: Instruction) => boolean;

/** Rewrites every function that can reach one of `pausers`, which are the functions that change the mode. */
export function makeResumable(functions: WasmFunction[], pausers: WasmFunction[], globals: Globals): void {
  const pausing = new Set(pausers);
  const mayPause: Test = ({ op, callee }) => op === Op.callIndirect || (callee !== undefined && pausing.has(callee));
  const isCall: Test = ({ op }) => op === Op.call || op === Op.callIndirect;
  const callsIn = new Map(functions.map((each) => [each, instructionsOf(each.body).filter(isCall)]));
  for (let known = 0; known < pausing.size; ) {
    known = pausing.size;
    for (const [each, calls] of callsIn) if (calls.some(mayPause)) pausing.add(each);
  }
  for (const [each, calls] of callsIn) if (calls.some(mayPause)) new Rewriter(each, mayPause, globals).rewrite();
}

class Rewriter {
  private readonly target: WasmFunction;
  private readonly mayPause: Test;
  private readonly globals: Globals;
  /** Of the parameters and locals. */
  private readonly types: number[];
  /** The local that says at which call the function was left. */
  private readonly callNumber: number;
  /** Locals that hold operands across a call, by stack depth and type. */
  private readonly spills = new Map<string, number>();
  /** The blocks that have a pausing call somewhere inside. */
  private readonly pausingBlocks = new Set<Scope>();
  private callCount = 0;
  /** Branching here, with the call's number, leaves the function in a mode other than RUNNING. */
  private readonly leave = block(I32);

  constructor(target: WasmFunction, mayPause: Test, globals: Globals) {
    this.target = target;
    this.mayPause = mayPause;
    this.globals = globals;
    this.types = [...target.params, ...target.locals];
    this.callNumber = this.types.push(I32) - 1;
  }

  rewrite(): void {
    const { target, types, leave, callNumber } = this;
    const { mode, frameTop } = this.globals;
    const exit = block(target.results[0]);
    for (const each of instructionsOf(target.body)) {
      if (each.op === Op.return) Object.assign(each, branch(Op.br, exit));
      else if (each.targets) each.targets = each.targets.map((scope) => (scope === target ? exit : scope));
    }
    this.findPausingBlocks(target);
    const body = this.withEntryPoints(target.body);

    let size = 0;
    const slots = types.map((type, index): Slot => {
      size += sizeOf(type);
      return { type, index, offset: size - sizeOf(type) };
    });
    const frame = types.push(I32) - 1;
    const restore = slots.flatMap(({ type, index, offset }) => [get(frame), load(type, offset), set(index)]);
    const save = slots.flatMap(({ type, index, offset }) => [get(frame), get(index), store(type, offset)]);
    leave.body = [...body, branch(Op.br, exit)];
    exit.body = [leave, set(callNumber)];
    if (slots.length * this.callCount > MOST_MERGES) {
      this.keepLocalsInFrame(exit, slots, frame);
      exit.body.unshift(unless([getGlobal(mode)], save));
    } else {
      exit.body.unshift(unless([getGlobal(mode), plain(Op.eqz)], restore));
      exit.body.push(unless([getGlobal(mode), constant(layout.mode.unwinding), plain(Op.ne)], save));
    }
    exit.body.push(...target.results.map(zero));
    target.locals = types.slice(target.params.length);
    target.body = [
      ...[getGlobal(frameTop), set(frame), ...addToGlobal(frameTop, size)],
      unless([getGlobal(frameTop), constant(layout.framesEnd), plain(Op.leU)], [plain(Op.unreachable)]),
      ...[exit, get(frame), setGlobal(frameTop)],
    ];
  }

  private keepLocalsInFrame(scope: Scope, slots: Slot[], frame: number): void {
    scope.body = scope.body.flatMap((each) => {
      if (isBlock(each)) this.keepLocalsInFrame(each, slots, frame);
      if (each.op < Op.localGet || each.op > Op.localTee) return [each];
      const { type, offset } = slots[present(each.index)];
      if (each.op === Op.localGet) return [get(frame), load(type, offset)];
      const value = this.spill(type, "on its way to the frame");
      return [
        set(value),
        get(frame),
        get(value),
        store(type, offset),
        ...(each.op === Op.localTee ? [get(value)] : []),
      ];
    });
  }

  private findPausingBlocks(scope: Scope): boolean {
    const found = scope.body.filter((each) => (isBlock(each) ? this.findPausingBlocks(each) : this.mayPause(each)));
    if (found.length > 0) this.pausingBlocks.add(scope);
    return found.length > 0;
  }

  /**
   * Rewrites the body of a function or a loop, so that rewinding can branch to any call in it. A branch can only go to
   * the end of a block that it is in. So each such call gets a block that begins at the top and ends just before it.
   */
  private withEntryPoints(body: Instruction[]): Instruction[] {
    const targets: Scope[] = [];
    const choose = [get(this.callNumber), constant(this.callCount), plain(Op.sub), { op: Op.brTable, targets }];
    const stack: number[] = [];
    let code: Instruction[] = [unless([getGlobal(this.globals.mode), plain(Op.eqz)], choose)];
    const endBlock = (ended: Block): Block => {
      ended.body = code;
      code = [ended];
      return ended;
    };
    const visit = (instruction: Instruction): void => {
      if (this.mayPause(instruction)) {
        const spills = stack.map((type, depth) => this.spill(type, depth));
        code.push(...spills.map(set).reverse());
        targets.push(endBlock(block()));
        code.push(...spills.map(get), instruction, ...this.leaveIfModeChanged(instruction));
      } else if (!isBlock(instruction) || !this.pausingBlocks.has(instruction)) {
        code.push(instruction);
      } else if (stack.length > 0 || instruction.op === Op.if) {
        throw new Error("a call that may pause is inside an `if`, or a block with operands beneath it");
      } else if (instruction.op === Op.block) {
        instruction.body.forEach(visit);
        stack.length = 0;
        endBlock(instruction);
      } else {
        const [before, first] = [endBlock(block()), this.callCount];
        instruction.body = this.withEntryPoints(instruction.body);
        targets.push(...Array<Scope>(this.callCount - first).fill(before));
        code.push(instruction);
      }
      applyToStack(instruction, stack, this.types);
    };
    body.forEach(visit);
    return code;
  }

  /** Follows a call that may pause, and gives that call its number. */
  private leaveIfModeChanged({ catches }: Instruction): Instruction[] {
    const leaving = [getGlobal(this.globals.mode), ...(catches ? [constant(layout.mode.unwinding), plain(Op.eq)] : [])];
    return [constant(this.callCount++), ...leaving, branch(Op.brIf, this.leave), plain(Op.drop)];
  }

  private spill(type: number, place: number | string): number {
    const key = `${type} ${place}`;
    if (!this.spills.has(key)) this.spills.set(key, this.types.push(type) - 1);
    return present(this.spills.get(key));
  }
}
