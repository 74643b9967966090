import { batch, computed, signal } from "@preact/signals";
import type { Display, PixelOrigin } from "../../cores/display.ts";
import type { GuestWarning } from "../../cores/events.ts";
import type { Cause } from "../../harness/debug/breakpoint-detector.ts";
import { Debugger } from "../../harness/debug/debugger.ts";
import type { Moves, Pause } from "../../harness/debug/moves.ts";
import type { Cost, Location } from "../../harness/debug/past.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { readNumber } from "../../harness/emulator/expression.ts";
import type { TimedInput } from "../../harness/emulator/inputs.ts";
import type { Observer } from "../../harness/emulator/observers.ts";
import { UsageError } from "../../harness/errors.ts";
import { type Slices, workUntil } from "../../harness/slices.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { type BoundControl, bindControls, pressFor } from "../machine/controls.ts";
import type { KeyTarget } from "../machine/keyboard.ts";
import { notify } from "../ui/notices.tsx";
import { Runner, type Settings } from "./runner.ts";

/** Something that the user has clicked, to look at, change, or ask who wrote. */
export interface Question {
  location: Location;
  /** Where on the page. */
  anchor: DOMRect;
  /** What it holds, or for a pixel what lies behind it. Read beforehand, since the search takes the machine away. */
  value?: number;
  /** Of a floating-point register and the next, where they make a pair. */
  double?: number;
  origin?: PixelOrigin;
  /** Missing while the search goes on. */
  answer?: { cause: Cause | undefined };
}

export type Instrument = "memory" | "map" | "profile";

const REDRAW_MS = 100;
/** The cost of the last instruction is not worth a wait. */
const COST_SEARCH_MS = 30;
/** How much of the past the map and the profile take in when they are turned on. */
const REVIEWED_CYCLES = 30_000_000;

/** One run of a program in the Debug view: what the commands do, and what the panels watch. */
export class Session {
  readonly emulator: Emulator;
  readonly debug: Debugger;
  readonly runner: Runner;
  readonly controls: readonly BoundControl[];
  /** Stands still while a search passes through other moments. */
  readonly display: Display;
  /** Moves when the machine has something new to show. */
  readonly version = signal(0);
  /** Why it last stopped. */
  readonly pause = signal<Pause | undefined>(undefined);
  readonly costs = signal<{ last?: Cost; next?: Cost }>({});
  readonly question = signal<Question | undefined>(undefined);
  /** The latest that the machine has given. */
  readonly warning = signal<GuestWarning | undefined>(undefined);
  readonly instrument = signal<Instrument>("memory");
  /** It is being run a step at a time. */
  readonly crawling = signal(false);
  /** How much had been printed when each line was typed, so that the console can show the two together. */
  readonly typedAt = new WeakMap<TimedInput, number>();
  /** The cycle that a long search has got to. */
  readonly searchedTo = signal<number | undefined>(undefined);
  // Computed, so that a panel is not drawn again as a search begins, when the machine is at some other moment.
  private readonly goesForward = computed(
    () => this.crawling.value || ["continue", "step"].includes(this.runner.activity.value),
  );
  private readonly settings: () => Settings;
  private warned: GuestWarning | undefined;
  private drawnAt = 0;
  private drawnState = "";
  private crawlOwedMs = 0;

  constructor(emulator: Emulator, controls: Spec["controls"], settings: () => Settings) {
    this.emulator = emulator;
    this.debug = new Debugger(emulator);
    this.settings = settings;
    this.runner = new Runner(emulator, settings);
    this.controls = bindControls(controls, emulator.machine.description);
    this.display = unless(() => this.runner.activity.peek() === "search", emulator.machine.display);
    emulator.observe({
      event: (event) => {
        if (event.kind === "warning") this.warned = event;
      },
    });
    this.show();
  }

  get running(): boolean {
    return this.goesForward.value;
  }

  /** It runs too fast for any one instruction to be worth showing. */
  get blurred(): boolean {
    return this.running && !this.crawling.value && this.emulator.status !== "input";
  }

  get searching(): boolean {
    return this.runner.activity.value === "search";
  }

  targetsFor(pcKey: string): KeyTarget[] {
    return [{ keys: this.runner.keys, press: pressFor(pcKey, this.controls, this.emulator.machine.description) }];
  }

  tick(elapsedMs: number, deadline: number): void {
    const { runner, emulator } = this;
    const { speed } = this.settings();
    if (this.crawling.value && "steps" in speed && runner.activity.value === "idle") {
      this.crawlOwedMs += elapsedMs;
      if (this.crawlOwedMs >= 1000 / speed.steps) this.crawl();
    }
    runner.tick(elapsedMs, deadline);
    this.searchedTo.value = this.searching ? emulator.cycles : undefined;
    const unseen = this.drawnState !== `${emulator.cycles} ${emulator.status}`;
    if (this.running && unseen && performance.now() > this.drawnAt + REDRAW_MS) this.redraw();
  }

  continue(): void {
    this.stop();
    if ("steps" in this.settings().speed) {
      this.crawling.value = true;
      this.crawl();
    } else this.runner.forward("continue", this.debug.sliced.continue(), (pause) => this.show(pause));
  }

  /** Ends whatever is under way. */
  stop(): void {
    const busy = this.running || this.searching;
    batch(() => {
      this.runner.cancel();
      this.crawling.value = false;
      this.question.value = undefined;
      if (busy) this.show();
    });
  }

  step(move: (moves: Moves) => Slices<Pause>): void {
    this.attempt(() => this.runner.forward("step", move(this.debug.sliced), (pause) => this.show(pause)));
  }

  /** A move that does not go by way of the present: back, or along the timeline. */
  travel(move: (moves: Moves) => Slices<Pause>): void {
    this.attempt(() => {
      this.runner.jumped();
      this.runner.search(move(this.debug.sliced), (pause) => this.show(pause));
    });
  }

  ask(location: Location, anchor: DOMRect): void {
    this.attempt(() => {
      const question = { location, anchor, ...contentsOf(location, this.emulator) };
      this.question.value = question;
      this.runner.search(this.debug.sliced.lastWrite(location), (cause) => {
        this.question.value = { ...question, answer: { cause } };
      });
    });
  }

  /** Changes a register or memory. */
  edit(change: (emulator: Emulator) => void): void {
    this.attempt(() => {
      change(this.emulator);
      this.show();
    });
  }

  type(text: string): void {
    const { emulator } = this;
    if (this.searching) this.stop();
    this.runner.branch();
    emulator.input(text);
    this.typedAt.set(emulator.timeline.inputs.at(-1) as TimedInput, emulator.machine.console?.written ?? 0);
    if (!this.running && emulator.status === "input") this.step((moves) => moves.stepInto());
    else this.redraw();
  }

  forgetFuture(): void {
    this.edit(() => this.runner.branch());
  }

  /** The map and the profile slow the machine, so each is kept only while it is shown. */
  choose(instrument: Instrument): void {
    const { debug, running } = this;
    this.stop();
    debug.stopMap();
    debug.stopProfile();
    const finish = (): void => {
      this.redraw();
      if (running) this.continue();
    };
    const observer: Observer | undefined =
      instrument === "map" ? debug.startMap() : instrument === "profile" ? debug.startProfile() : undefined;
    this.instrument.value = instrument;
    const from = Math.max(0, this.emulator.cycles - REVIEWED_CYCLES);
    if (observer)
      this.runner.search(
        debug.sliced.review(from, observer, () => debug.profile?.charge()),
        finish,
      );
    else finish();
  }

  private crawl(): void {
    this.crawlOwedMs = 0;
    this.runner.forward("step", this.debug.sliced.stepInto(), (pause) => {
      if (pause.reason !== "done") this.crawling.value = false;
      this.show(pause);
    });
  }

  private attempt(action: () => void): void {
    this.stop();
    try {
      action();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      this.runner.cancel();
      notify(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`);
    }
  }

  private show(pause?: Pause): void {
    const { debug, emulator } = this;
    batch(() => {
      this.pause.value = pause;
      this.costs.value = emulator.machine.cpu ? { last: lastCostIfQuick(debug), next: debug.nextCost() } : {};
      this.redraw();
    });
  }

  private redraw(): void {
    this.drawnAt = performance.now();
    this.drawnState = `${this.emulator.cycles} ${this.emulator.status}`;
    if (this.warned) this.warning.value = this.warned;
    this.warned = undefined;
    this.version.value++;
  }
}

function lastCostIfQuick(debug: Debugger): Cost | undefined {
  const search = debug.sliced.lastCost();
  const found = workUntil(search, performance.now() + COST_SEARCH_MS);
  search.return(undefined);
  return found?.value;
}

function contentsOf(location: Location, emulator: Emulator): Pick<Question, "value" | "double" | "origin"> {
  if ("x" in location) return { origin: emulator.machine.display.inspect?.(location.x, location.y) };
  if ("register" in location) {
    const floats = emulator.cpu.architecture.registers.filter(({ float }) => float).map(({ name }) => name);
    const index = floats.indexOf(location.register);
    const value = emulator.register(location.register);
    if (index % 2 !== 0) return { value };
    return { value, double: new Float64Array(Uint32Array.of(value, emulator.register(floats[index + 1])).buffer)[0] };
  }
  const { address, size = emulator.cpu.architecture.wordUnits } = location;
  return { value: readNumber(emulator, emulator.addressOf(address), size) };
}

function unless(frozen: () => boolean, display: Display): Display {
  let counter = 0;
  return {
    get width() {
      return display.width;
    },
    get height() {
      return display.height;
    },
    get pixels() {
      return display.pixels;
    },
    margin: display.margin,
    update(instant) {
      if (!frozen()) counter = display.update(instant);
      return counter;
    },
  };
}
