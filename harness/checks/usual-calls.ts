/**
 * What `Procedures` does when nothing can be wrong, as WebAssembly. A call that comes back in good order before the checker
 * is next asked anything is never told to it. Each function does `otherwise` in the place of an unusual case.
 */
import type { Step } from "../../cores/inline.ts";
import * as w from "../../cores/wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../cores/wasm/emitter.ts";
import { Labels } from "../../cores/wasm/labels.ts";
import { NOWHERE } from "./log.ts";
import { FROM_UNSET_MEMORY, leftByCall, PAGE_BITS, SET } from "./marks.ts";
import { LARGEST_FRAME, MOST_FRAMES } from "./procedures.ts";
import { CALL_WORDS, Call, Fact, load, type Room } from "./room.ts";

const ZERO = constant(0);
const ONE = constant(1);
const NONE = constant(NOWHERE);

const isMisaligned = (pointer: Wasm): Wasm => w.and(pointer, constant(3));

export function moveStack(room: Room, step: Step, otherwise: Wasm): Wasm {
  const pointer = load(room.layout.present[room.state.procedures.stackPointer], 0);
  const isBeyond = w.atLeastUnsigned(w.subtract(pointer, room.fact(Fact.stackFloor)), room.fact(Fact.stackReach));
  const grew = [room.setCall(Call.grew, constant(step.address)), room.setCall(Call.grewTime, step.left)];
  return w.either(w.or(isBeyond, isMisaligned(pointer)), otherwise, [
    room.setFact(Fact.stackPointer, pointer),
    when(w.lessUnsigned(pointer, room.call(Call.lowest)), room.setCall(Call.lowest, pointer)),
    when(w.equal(room.call(Call.grew), NONE), grew),
  ]);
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
  const callersValues = Array.from(procedures.temporaries, (register, index) => {
    const isSet = w.atLeast(room.mark(register), constant(SET));
    return w.shiftLeft(w.and(isSet, w.atLeast(depth, load(registers.writtenAtDepth, register))), constant(index));
  });
  return w.either(w.or(w.atLeast(depth, constant(MOST_FRAMES)), isMisaligned(pointer)), otherwise, [
    room.setFact(Fact.top, w.add(room.fact(Fact.top), constant(4 * CALL_WORDS))),
    room.setFact(Fact.callCount, w.add(room.fact(Fact.callCount), ONE)),
    room.setCall(Call.number, room.fact(Fact.callCount)),
    room.setCall(Call.site, constant(site)),
    room.setCall(Call.time, jump.left),
    room.setCall(Call.target, jump.target),
    room.setCall(Call.returnTo, constant(returnTo)),
    room.setCall(Call.callersValues, w.any(ZERO, ...callersValues)),
    room.setCall(Call.stackPointer, pointer),
    room.setCall(Call.lowest, pointer),
    room.setCall(Call.slot, NONE),
    room.setCall(Call.grew, NONE),
    room.setFact(Fact.depth, w.add(depth, ONE)),
    room.setFact(Fact.cameBackTo, NONE),
  ]);
}

/** The checker has not heard of the call, so that has changed no saved register. */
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
  ];
  const labels = new Labels<"word">();
  const unsetFrame = labels.loop("word", () => [
    [0, 4].map((offset) => w.store(offset, place, constant(FROM_UNSET_MEMORY))),
    set(locals[1], w.add(place, constant(8))),
    labels.branchIf(w.tee(locals[0], w.subtract(used, constant(4))), "word"),
  ]);
  return [
    set(locals[0], w.subtract(pointer, lowest)),
    w.either(w.any(...doubts), otherwise, [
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

function spoilTemporaries(room: Room, local: number): Wasm {
  const { registers, procedures } = room.state;
  const spoilEach = Array.from(procedures.temporaries, (register, index) => {
    const wasCallers = w.and(w.shiftRight(get(local), constant(index)), ONE);
    const isSet = w.atLeast(room.mark(register), constant(SET));
    const written = w.atLeast(load(registers.writtenAtDepth, register), room.fact(Fact.depth));
    const isAnswer = w.or(w.not(wasCallers), load(registers.popped, register));
    const isKeptArgument = (procedures.argumentBits >> index) & 1 ? isSet : ZERO;
    return when(w.both(w.or(isSet, wasCallers), w.not(w.select(written, isAnswer, isKeptArgument))), [
      room.put(register, constant(leftByCall(register)), ZERO, NONE),
      room.blame(register, room.call(Call.site), room.call(Call.time)),
    ]);
  });
  return [set(local, room.call(Call.callersValues)), spoilEach];
}
