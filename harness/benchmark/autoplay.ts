import type { Emulator, LaunchRequest } from "../index.ts";

/** Plain data, so that it can be sent to another process or to a page. */
export interface Game {
  name: string;
  request: LaunchRequest;
  keys: string[];
}

/** A key is down for this long and then up for as long: three or four presses a second. */
const FRAMES_A_TURN = 8;

/** Presses a game's keys in a fixed pseudo-random order, and starts it again, in the same run, whenever it is over. */
export class Autoplay {
  readonly emulator: Emulator;
  private readonly keys: readonly string[];
  private readonly restart: () => void;
  private frames = 0;
  private random = 1;
  private held: string | undefined;

  /** `emulator` is at power-on. */
  constructor(emulator: Emulator, keys: readonly string[]) {
    this.emulator = emulator;
    this.keys = keys;
    this.restart = restarter(emulator);
  }

  frame(): void {
    if (this.frames++ % FRAMES_A_TURN === 0) this.turn();
    const { reason, fault } = this.emulator.run({ frames: 1 });
    if (fault) throw new Error(`the game faulted: ${fault.message}`);
    if (reason !== "budget") this.restart();
  }

  /** Plays up to a virtual time. False if `performance.now()` reached the deadline first. */
  until(ms: number, deadline = Number.POSITIVE_INFINITY): boolean {
    while (this.emulator.ms < ms) {
      if (this.frames % FRAMES_A_TURN === 0 && performance.now() > deadline) return false;
      this.frame();
    }
    return true;
  }

  private turn(): void {
    if (this.held === undefined) {
      this.random = (Math.imul(this.random, 69069) + 1) >>> 0;
      this.held = this.keys[(this.random >>> 16) % this.keys.length];
      this.emulator.keyDown(this.held);
    } else {
      this.emulator.keyUp(this.held);
      this.held = undefined;
    }
  }
}

/** Returns what puts the program's memory and the registers back as they are now, with a debugger's edits. */
function restarter(emulator: Emulator): () => void {
  const registers = emulator.machine.cpu?.architecture.registers.map(
    ({ name }) => [name, emulator.register(name)] as const,
  );
  return () => {
    if (!registers) throw new Error(`the game has ${emulator.status}, and cannot be started again`);
    for (const { address, data } of emulator.program.segments) {
      if (emulator.read(address, data.length).some((unit, index) => unit !== data[index]))
        emulator.write(address, data);
    }
    for (const [name, value] of registers) {
      if (emulator.register(name) !== value) emulator.setRegister(name, value);
    }
  };
}
