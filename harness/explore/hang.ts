/** Tells a program that has stopped responding from one that has come to its end on purpose. */
import { findLoop, whereabouts } from "../scenario/blame.ts";
import { mix } from "./dice.ts";
import { lookOf } from "./looks.ts";
import { type Loop, watchLoop } from "./loop.ts";
import { HALTED, type Player } from "./player.ts";
import type { Ending, Path } from "./quest.ts";
import { keysIn } from "./repertoire.ts";
import { traced } from "./tracer.ts";
import type { Trail } from "./trail.ts";

export const HANG_SECONDS = 10;
/** A slow game may look at its keys only now and then. */
const TAPS_TO_RESPOND = 3;
/** The last moves before a loop show how deep in calls the program usually is. */
const USUAL_MOVES = 4;
/** A loop that reads more addresses than this is at work, and not waiting for a flag. */
const FLAGS_READ = 8;
const NAME_OF_AN_END =
  /(?:^|[^a-z])(?:game.?(?:over|end)|over|(?:the)?end|exit|halt|stop|done|dead|death|died?|lose|lost|won|win|victory|fin|finish|finished|quit|forever|crash|idle)(?:[^a-z]|$)/;

/** How a program came to a loop. */
interface Approach {
  /** An instruction that it runs while it responds, by its label if it has one. */
  label?: string | number;
  gaveInput: boolean;
  /** The fewest calls in progress, just before. */
  depth: number;
  /** It ran code that it had never run before, and showed something, as for a message that the game is over. */
  isAnnounced: boolean;
  /** The registers that changed on the way in, and never before. */
  flags: string[];
}

/** Takes the loop that the player is in, which `path` led to. It leaves the player anywhere. */
export function hangIn(loop: Loop, player: Player, trail: Trail, path: Path): Ending | undefined {
  const { emulator } = player;
  const { machine, source } = emulator;
  const { file, line } =
    machine.lines?.lineAt(loop.start) ?? source.lineAt(loop.start) ?? whereabouts(emulator)[0] ?? {};
  const summary =
    findLoop(emulator)?.summary ?? (machine.cpu ? "it has halted" : `it loops at line ${line} of ${file}`);
  const name = source.describe(loop.start).replace(/([a-z])([A-Z])/g, "$1_$2");
  const approach = lookBack(player, trail, path, loop, lookOf(emulator));
  if (!approach.gaveInput || isMeant(loop, approach, NAME_OF_AN_END.test(name.toLowerCase()))) return undefined;
  const message = `the program stops responding: ${summary}`;
  return { kind: "hang", id: hangId(loop), message, file, line, label: approach.label };
}

export function hangId({ start }: Loop): string {
  return `hang ${start}`;
}

/** Many games end in an endless loop, and a false alarm is worse than a miss. So any sign of purpose is enough. */
function isMeant(loop: Loop, { depth, isAnnounced, flags }: Approach, isNamedAnEnd: boolean): boolean {
  const readsFlag = (loop.reads > 0 && loop.reads <= FLAGS_READ) || flags.some((name) => loop.registers.has(name));
  const waits = !loop.hasExit || loop.sleeps || (readsFlag && !loop.writes);
  const isInProcedure = loop.depth > depth;
  if (isInProcedure) return waits && (isAnnounced || isNamedAnEnd);
  return waits || readsFlag || loop.makesCalls || isAnnounced || isNamedAnEnd;
}

/** The loop that the program stays in for so long with a still screen, if no key changes that. It leaves the player there. */
export function loopOf(player: Player, seconds: number, keys = allKeys(player)): Loop | undefined {
  const { emulator } = player;
  const { cpu, lines } = emulator.machine;
  const isHalted = player.ending === HALTED;
  if (!(cpu ?? lines) || (!isHalted && (player.ending || emulator.status !== "running"))) return undefined;
  if (!isHalted && responds(player, keys)) return undefined;
  const look = lookOf(emulator);
  const first = new Set<number>();
  traced(emulator, () => player.wait(1000)).takeCode((address) => first.add(address));
  player.wait(1000 * (seconds - 1));
  const loop = watchLoop(emulator);
  const isSame = isHalted || [...loop.code].every((address) => first.has(address));
  return isSame && lookOf(emulator) === look && emulator.status === (isHalted ? "halted" : "running")
    ? loop
    : undefined;
}

/** The controls come first, since one of those is the most likely to do something. */
function allKeys({ emulator, repertoire }: Player): string[] {
  return [...new Set([...keysIn(repertoire.taps, repertoire), ...emulator.machine.description.keys])];
}

/** One of the keys changes the program's screen, its variables or the code that it runs. */
function responds(player: Player, keys: readonly string[]): boolean {
  const { emulator } = player;
  const { tapMs } = emulator.machine.description;
  const comeBack = player.mark();
  const outcomeOf = (key?: string): number => {
    if (key !== undefined) emulator.machine.setKey(key, true);
    const tracer = traced(emulator, () => player.wait(TAPS_TO_RESPOND * tapMs));
    let hash = lookOf(emulator);
    tracer.takeCode((address) => {
      hash = (hash + mix(0, address)) | 0;
    });
    tracer.takeWrites((address) => {
      if (emulator.source.spanAt(address)) hash = (hash + mix(address, emulator.cpu.peek(address))) | 0;
    });
    comeBack();
    return hash;
  };
  const idle = outcomeOf();
  return keys.some((key) => outcomeOf(key) !== idle);
}

/** Plays the path again. `look` is the screen in the loop. */
function lookBack(player: Player, trail: Trail, path: Path, loop: Loop, look: number): Approach {
  const { emulator, repertoire } = player;
  const registersNow = (): number[] => [...loop.registers].map((name) => emulator.cpu.register(name));
  const firstRuns = new Map<number, number>();
  let lastOutside = 0;
  const registers: number[][] = [];
  player.restart();
  for (const [index, move] of path.entries()) {
    traced(emulator, () => player.repeat(move)).takeCode((address) => {
      if (loop.code.has(address)) return;
      if (!firstRuns.has(address)) firstRuns.set(address, index);
      lastOutside = index;
    });
    registers.push(registersNow());
  }
  // The last move of the game proper. A closing scene may follow it, and take many moves.
  let alive = lastOutside;
  for (let back = 1; alive > 0; alive = Math.max(0, alive - back), back *= 2) {
    trail.goTo(path.slice(0, alive));
    if (responds(player, allKeys(player))) break;
  }
  const flags = [...loop.registers].filter((_, at) => {
    const earlier = new Set(registers.slice(0, alive).map((values) => values[at]));
    return earlier.size <= 1 && !earlier.has(registers[path.length - 1][at]);
  });
  const ranNewCode = [...firstRuns.values()].some((index) => index >= alive);

  trail.goTo(path.slice(0, Math.max(0, alive - USUAL_MOVES)));
  let depth = Number.POSITIVE_INFINITY;
  const { calls } = emulator.machine.lines ?? emulator.cpu;
  const stopWatching = emulator.observe({
    takesLines: true,
    execute() {
      depth = Math.min(depth, calls.depth);
    },
  });
  for (const move of path.slice(Math.max(0, alive - USUAL_MOVES), alive)) player.repeat(move);
  const [lookBefore, comeBack] = [lookOf(emulator), player.mark()];
  player.repeat(path[alive]);
  stopWatching();
  comeBack();
  return {
    label: usualLabel(player, loop),
    gaveInput: path.slice(0, alive + 1).some((move) => !repertoire.pauses.includes(move)),
    depth,
    isAnnounced: ranNewCode && lookBefore !== look,
    flags,
  };
}

/** A mended program must come to the label with no further key, so the best is one that it runs while left alone. */
function usualLabel(player: Player, loop: Loop): string | number | undefined {
  const { emulator } = player;
  if (!emulator.machine.cpu) return undefined;
  const places: { label: string | number; runs: number }[] = [];
  traced(emulator, () => player.wait(1000)).takeCode((address, runs) => {
    if (!loop.code.has(address)) places.push({ label: emulator.source.labelAt(address) ?? address, runs });
  });
  const named = places.filter(({ label }) => typeof label === "string");
  return (named.length > 0 ? named : places).sort((a, b) => b.runs - a.runs)[0]?.label;
}
