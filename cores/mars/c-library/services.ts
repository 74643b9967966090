/** The services that carry out the built-in C library, and those routines that concern the whole program. */

import { cached } from "../../support/collections.ts";
import { Exception } from "../cpu/exception.ts";
import { readWords, writeWords } from "../linux/abi.ts";
import type { Guest } from "../services/guest.ts";
import type { Service } from "../services/service.ts";
import type { Surroundings } from "../surroundings.ts";
import { arithmeticRoutines } from "./arithmetic.ts";
import { Call, type CConvention, type Routine, type Routines } from "./call.ts";
import { type LinkedLibrary, RESUME, routineNumbers } from "./contents.ts";
import { heapRoutines } from "./heap.ts";
import { resume, searchRoutines } from "./search.ts";
import { MustWait, openConsole, READERS, stdioRoutines } from "./stdio.ts";
import { fillCharacterTable, stringRoutines } from "./strings.ts";

/** `rand` is glibc's: each number is the sum of those that came 3 and 31 before it. The last word is the position. */
const Random = { words: 31, lag: 3, skipped: 310, position: 124 } as const;

/** What any call costs at least, so that a loop of calls is no slower for the host than other code. */
const CALL_CYCLES = 30;

export const libraryRoutines = cached(
  (): Routines => ({
    ...stdioRoutines(),
    ...stringRoutines(),
    ...heapRoutines(),
    ...searchRoutines(),
    ...arithmeticRoutines(),
    ...processRoutines(),
  }),
);

/** Gives the library's variables their first values, and adds its services. */
export function withCLibrary(
  surroundings: Surroundings,
  guest: Guest,
  convention: CConvention,
  library: LinkedLibrary | undefined,
): Surroundings {
  if (!library) return surroundings;
  const callOf = (isTrial = false): Call => new Call(guest, convention, library, isTrial);
  const waits = (routine: Routine): boolean => {
    try {
      if (!guest.console.closed) routine(callOf(true));
      return false;
    } catch (thrown) {
      if (thrown instanceof MustWait) return true;
      throw thrown;
    }
  };
  const serviceOf = (name: string, routine: Routine): Service => ({
    name,
    args: 0,
    ...(READERS.includes(name) && { mustWait: () => waits(routine) }),
    run() {
      const call = callOf();
      guest.delay(CALL_CYCLES);
      const result = routine(call);
      if (result !== undefined) call.give(result);
    },
  });
  openConsole(callOf());
  fillCharacterTable(callOf());
  seedRandom(callOf(), 1);
  const services = { ...surroundings.services, [RESUME]: serviceOf("go on searching", resume) };
  const named = [...routineNumbers()].map(([name, number]) => [number, serviceOf(name, libraryRoutines()[name])]);
  return { ...surroundings, services: { ...services, ...Object.fromEntries(named) } };
}

function seedRandom(call: Call, seed: number): void {
  const state = call.addressOf("__random_state");
  let word = seed || 1;
  for (let at = 0; at < Random.words; at++) {
    call.setWord(state + 4 * at, word);
    word = (((word * 16807) % 0x7fffffff) + 0x7fffffff) % 0x7fffffff;
  }
  call.setWord(state + Random.position, 0);
  for (let count = 0; count < Random.skipped; count++) nextRandom(call, state);
}

function nextRandom(call: Call, state = call.addressOf("__random_state")): number {
  const position = call.word(state + Random.position);
  const ahead = state + 4 * ((position + Random.lag) % Random.words);
  const sum = (call.word(ahead) + call.word(state + 4 * position)) | 0;
  call.setWord(ahead, sum);
  call.setWord(state + Random.position, (position + 1) % Random.words);
  return sum >>> 1;
}

function processRoutines(): Routines {
  const abort = (message: string, hint?: string): never => {
    throw new Exception("abort", message, hint);
  };
  const failed = (condition: string, file: string, line: number): never =>
    abort(`the assertion \`${condition}\` on line ${line} of ${file} failed`);
  const exit: Routine = (call) => call.guest.endProcess(call.int());
  const setjmp: Routine = (call) => {
    const words = call.keptRegisters.map((slot) => call.guest.registers[slot]);
    return writeWords(call.guest, call.int(), words);
  };
  const sleeping =
    (milliseconds: number): Routine =>
    (call) => {
      call.guest.sleep(call.unsigned() * milliseconds);
      return 0;
    };
  return {
    exit,
    _exit: exit,
    abort: () => abort("the program called `abort`"),
    __assert_fail: (call) => failed(call.string(), call.string(), call.int()),
    __assert_func(call) {
      const [file, line, , condition] = [call.string(), call.int(), call.int(), call.string()];
      failed(condition, file, line);
    },
    __stack_chk_fail: () => abort("the stack was overwritten", "look for a write past the end of a local array"),
    __errno_location: (call) => call.addressOf("errno"),
    rand: (call) => nextRandom(call),
    srand(call) {
      call.guest.delay(Random.skipped);
      seedRandom(call, call.int());
    },
    time(call) {
      const [address, seconds] = [call.int(), Math.floor(call.guest.milliseconds / 1000)];
      if (address) call.storeInteger(address, seconds, call.convention.timeBytes);
      return BigInt(seconds);
    },
    clock: ({ guest }) => Math.floor((guest.cycles * 1e6) / guest.clockHz),
    sleep: sleeping(1000),
    usleep: sleeping(0.001),
    setjmp,
    _setjmp: setjmp,
    longjmp(call) {
      const slots = call.keptRegisters;
      const [words, result] = [readWords(call.guest, call.int(), slots.length), call.int()];
      for (const [index, slot] of slots.entries()) call.guest.registers[slot] = words[index];
      return result || 1;
    },
  };
}
