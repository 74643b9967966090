/**
 * What `Procedures` does when nothing can be wrong, as WebAssembly. A call that comes back in good order before the checker
 * is next asked anything is never told to it. Each function does `otherwise` in the place of an unusual case.
 */
import type { Step } from "../../cores/inline.ts";
import * as w from "../../cores/wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../cores/wasm/emitter.ts";
import { Labels } from "../../cores/wasm/labels.ts";
import { NOWHERE } from "./log.ts";
import { FROM_UNSET_MEMORY, leftByCall, neverSet, PAGE_BITS, SET } from "./marks.ts";
import { ADJUSTED, LARGEST_FRAME, MOST_FRAMES, OVERWRITTEN } from "./procedures.ts";
import { CALL_WORDS, Call, Fact, load, type Room, SAVED_WORDS, Saved, store, unless } from "./room.ts";

const ZERO = constant(0);
const ONE = constant(1);
const NONE = constant(NOWHERE);

const isMisaligned = (pointer: Wasm): Wasm => w.and(pointer, constant(3));

export function moveStack(room: Room, step: Step, otherwise: Wasm): Wasm {
  const pointer = load(room.layout.present[room.state.procedures.stackPointer], 0);
  const isBeyond = w.atLeastUnsigned(w.subtract(pointer, room.fact(Fact.stackFloor)), room.fact(Fact.stackReach));
  const grew = [room.setCall(Call.grew, constant(step.address)), room.setCall(Call.grewTime, step.left)];
  return unless([isBeyond, isMisaligned(pointer)], otherwise, [
    room.setFact(Fact.stackPointer, pointer),
    when(w.lessUnsigned(pointer, room.call(Call.lowest)), room.setCall(Call.lowest, pointer)),
    when(w.equal(room.call(Call.grew), NONE), grew),
  ]);
}

/** Not 0 if another call gave a saved register its first value, so that to use it may make it a shared one. */
export function isOthers(room: Room, register: number): Wasm {
  const filler = load(room.state.procedures.shared.filledBy, register);
  return w.select(w.unequal(filler, room.call(Call.number)), filler, ZERO);
}

/** `change` is from `Procedures.changeBy`. */
export function changeSaved(room: Room, step: Step, register: number, change: number): Wasm {
  const { saved, shared } = room.state.procedures;
  const [call, touched] = [room.call(Call.number), room.call(Call.touched)];
  const index = saved.indexOf(register);
  const entry = Call.saved + index * SAVED_WORDS;
  const fills = w.or(
    w.equal(load(shared.filledBy, register), call),
    w.equal(room.mark(register), constant(neverSet(register))),
  );
  const wasReplaced = w.less(constant(ADJUSTED), room.call(entry + Saved.state));
  const again = change === ADJUSTED ? w.select(wasReplaced, constant(OVERWRITTEN), constant(change)) : constant(change);
  return [
    store(shared.filledBy, register, w.select(fills, call, ZERO)),
    w.either(w.and(touched, constant(1 << index)), room.setCall(entry + Saved.state, again), [
      room.setCall(Call.touched, w.or(touched, constant(1 << index))),
      room.setCall(entry + Saved.state, constant(change)),
      room.setCall(entry + Saved.value, load(room.layout.earlier[register], 0)),
      room.setCall(entry + Saved.site, constant(step.address)),
      room.setCall(entry + Saved.time, step.left),
    ]),
  ];
}

export function enter(
  room: Room,
  site: number,
  returnTo: number,
  jump: NonNullable<Step["jump"]>,
  otherwise: Wasm,
): Wasm {
  const { registers, procedures } = room.state;
  const [depth, pointer] = [room.fact(Fact.depth), room.fact(Fact.stackPointer)];
  // The sign says that the mark is below `SET`, or that a deeper call wrote the register.
  const notCallers = Array.from(procedures.temporaries, (register, index) => {
    const sign = w.or(room.mark(register), w.subtract(depth, load(registers.writtenAtDepth, register)));
    return w.shiftLeft(w.shiftRightUnsigned(sign, constant(31)), constant(index));
  });
  const callersValues = w.xor(w.any(ZERO, ...notCallers), constant(2 ** notCallers.length - 1));
  return unless([w.atLeast(depth, constant(MOST_FRAMES)), isMisaligned(pointer)], otherwise, [
    room.setFact(Fact.top, w.add(room.fact(Fact.top), constant(4 * CALL_WORDS))),
    room.setFact(Fact.callCount, w.add(room.fact(Fact.callCount), ONE)),
    room.setCall(Call.number, room.fact(Fact.callCount)),
    room.setCall(Call.site, constant(site)),
    room.setCall(Call.time, jump.left),
    room.setCall(Call.target, jump.target),
    room.setCall(Call.returnTo, constant(returnTo)),
    room.setCall(Call.callersValues, callersValues),
    room.setCall(Call.stackPointer, pointer),
    room.setCall(Call.lowest, pointer),
    room.setCall(Call.touched, ZERO),
    room.setCall(Call.slot, NONE),
    room.setCall(Call.grew, NONE),
    room.setFact(Fact.depth, w.add(depth, ONE)),
    room.setFact(Fact.cameBackTo, NONE),
  ]);
}

export function leave(room: Room, { locals }: Step, target: Wasm, otherwise: Wasm): Wasm {
  const { start, end } = room.state.stack.range;
  const [pointer, lowest] = [room.fact(Fact.stackPointer), room.call(Call.lowest)];
  const [used, place] = [get(locals[0]), get(locals[1])];
  const marks = room.findMark(lowest);
  const isOddFrame = w.any(
    w.atLeastUnsigned(used, constant(LARGEST_FRAME + 1)),
    w.atLeastUnsigned(w.subtract(lowest, constant(start)), constant(Math.max(0, end - start))),
    w.shiftRightUnsigned(w.xor(lowest, w.subtract(pointer, ONE)), constant(PAGE_BITS)),
    marks.isAway,
  );
  const doubts = [
    w.not(room.fact(Fact.top)),
    w.unequal(room.call(Call.returnTo), target),
    w.unequal(room.call(Call.stackPointer), pointer),
    w.both(used, isOddFrame),
    w.both(room.call(Call.touched), isUnrestored(room)),
  ];
  const labels = new Labels<"word">();
  const unsetFrame = labels.loop("word", () => [
    [0, 4].map((offset) => w.store(offset, place, constant(FROM_UNSET_MEMORY))),
    set(locals[1], w.add(place, constant(8))),
    labels.branchIf(w.tee(locals[0], w.subtract(used, constant(4))), "word"),
  ]);
  return [
    set(locals[0], w.subtract(pointer, lowest)),
    unless(doubts, otherwise, [
      when(used, set(locals[1], marks.place), unsetFrame),
      spoilTemporaries(room, locals[0]),
      room.setFact(Fact.cameBackTo, target),
      room.setFact(Fact.cameBackFrom, room.call(Call.site)),
      room.setFact(Fact.cameBackFromTime, room.call(Call.time)),
      room.setFact(Fact.depth, w.subtract(room.fact(Fact.depth), ONE)),
      room.setFact(Fact.top, w.subtract(room.fact(Fact.top), constant(4 * CALL_WORDS))),
    ]),
  ];
}

function isUnrestored(room: Room): Wasm {
  const bits = room.state.procedures.saved.map((register, index) => {
    const entry = Call.saved + index * SAVED_WORDS;
    const differs = w.unequal(room.call(entry + Saved.value), load(room.layout.present[register], 0));
    return w.shiftLeft(w.or(differs, w.equal(room.call(entry + Saved.state), constant(OVERWRITTEN))), constant(index));
  });
  return w.and(room.call(Call.touched), w.any(ZERO, ...bits));
}

function spoilTemporaries(room: Room, local: number): Wasm {
  const { registers, procedures } = room.state;
  const spoilEach = Array.from(procedures.temporaries, (register, index) => {
    const wasCallers = w.and(w.shiftRight(get(local), constant(index)), ONE);
    const isSet = w.atLeast(room.mark(register), constant(SET));
    const written = w.atLeast(load(registers.writtenAtDepth, register), room.fact(Fact.depth));
    const isAnswer = w.or(w.not(wasCallers), load(registers.popped, register));
    const isKeptArgument = (procedures.argumentBits >> index) & 1 ? isSet : ZERO;
    const spoil = [
      room.put(register, constant(leftByCall(register)), ZERO, NONE),
      room.blame(register, room.call(Call.site), room.call(Call.time)),
    ];
    return when(w.or(isSet, wasCallers), when(w.not(w.select(written, isAnswer, isKeptArgument)), spoil));
  });
  return [set(local, room.call(Call.callersValues)), spoilEach];
}
