import { signal } from "@preact/signals";
import type { PixelOrigin } from "../../cores/display.ts";
import type { Cause } from "../../harness/debug/breakpoint-detector.ts";
import type { Location } from "../../harness/debug/past.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { readNumber } from "../../harness/emulator/expression.ts";
import { registerNamed } from "../../harness/emulator/names.ts";
import type { Companion, LiveMachine } from "../machine/live-machine.ts";

/** Something that the user has clicked, to look at, change, or ask who wrote. */
export interface Question {
  location: Location;
  /** Where on the page. */
  anchor: DOMRect;
  /** What it holds, or for a pixel what lies behind it. Read beforehand, since the search takes the machine away. */
  value?: number;
  /** Of a floating-point register and its partner, where they make a pair. */
  double?: number;
  origin?: PixelOrigin;
  /** Missing while the search goes on. */
  answer?: { cause: Cause | undefined };
}

/** "Who wrote this?" A question stays open until the machine's next command. */
export class Questions implements Companion {
  readonly open = signal<Question | undefined>(undefined);
  private readonly live: LiveMachine;

  constructor(live: LiveMachine) {
    this.live = live;
    live.companions.push(this);
  }

  ask(location: Location, anchor: DOMRect): void {
    const { live, open } = this;
    live.search(
      (moves) => {
        open.value = { location, anchor, ...contentsOf(location, live.emulator) };
        return moves.lastWrite(location);
      },
      (cause) => {
        open.value &&= { ...open.value, answer: { cause } };
      },
    );
  }

  interrupted(): void {
    this.open.value = undefined;
  }
}

function contentsOf(location: Location, emulator: Emulator): Pick<Question, "value" | "double" | "origin"> {
  if ("x" in location) return { origin: emulator.machine.display.inspect?.(location.x, location.y) };
  if ("register" in location) {
    const { doubleWith } = registerNamed(emulator.cpu.architecture, location.register);
    const value = emulator.register(location.register);
    if (doubleWith === undefined) return { value };
    return { value, double: new Float64Array(Uint32Array.of(value, emulator.register(doubleWith)).buffer)[0] };
  }
  const { address, size = emulator.cpu.architecture.wordUnits } = location;
  return { value: readNumber(emulator, emulator.addressOf(address), size) };
}
