/** Tells a program that has stopped responding from one that has come to its end on purpose. */
import type { Emulator } from "../emulator/emulator.ts";
import { findLoop, whereabouts } from "../scenario/blame.ts";
import { mix } from "./dice.ts";
import { lookOf } from "./looks.ts";
import { HALTED, type Player } from "./player.ts";
import type { Ending, Path } from "./quest.ts";
import { isOwnCode, Senses } from "./senses.ts";

export const HANG_SECONDS = 10;
/** Roughly what one look for a hang costs, in the units of `Player.effort`. */
const LOOK_EFFORT = 1_000_000;
/** A slow game may look at its keys only now and then. */
const PAUSES_AFTER_KEY = 2;

/** Looks at the player's present state, which `path` led to. It leaves the player anywhere. */
export function findHang(player: Player, path: Path): Ending | undefined {
  const { emulator } = player;
  const isHalted = player.ending === HALTED;
  if (!emulator.machine.cpu || (!isHalted && (player.ending || emulator.status !== "running"))) return undefined;
  const comeBack = player.mark();
  player.effort += LOOK_EFFORT;
  if (!isHalted && responds(player, comeBack)) return undefined;

  comeBack();
  const look = lookOf(emulator);
  const first = flowDuring(emulator, 1);
  emulator.run({ ms: 1000 * (HANG_SECONDS - 2) });
  const loop = flowDuring(emulator, 1);
  const isStuck = [...loop.keys()].every((address) => first.has(address)) && lookOf(emulator) === look;
  if (!isStuck || emulator.status !== (isHalted ? "halted" : "running")) return undefined;

  // A loop with a way out that it never takes is a mistake. One with no way out is how a game ends, unless it is
  // inside a procedure and nothing was shown to the player.
  const missesExit = [...loop].some(([address, next]) => next.size === 1 && isBranch(emulator, address));
  const isInProcedure = emulator.cpu.calls.depth > 0;
  if (!missesExit && !isInProcedure) return undefined;
  const summary = findLoop(emulator)?.summary ?? "it has halted";
  const lowest = loop.size > 0 ? Math.min(...loop.keys()) : emulator.cpu.pc;
  const { file, line } = emulator.source.lineAt(lowest) ?? whereabouts(emulator)[0] ?? {};
  const { label, lookBefore, gaveInput } = lookBack(player, path, loop);
  if (!gaveInput || label === undefined || (!missesExit && lookBefore !== look)) return undefined;
  return { kind: "hang", id: `hang ${lowest}`, message: `the program stops responding: ${summary}`, file, line, label };
}

/** Some key of the machine's changes what runs. The controls are tried first. */
function responds(player: Player, comeBack: () => void): boolean {
  const { emulator, repertoire } = player;
  const { keys, tapMs } = emulator.machine.description;
  const senses = new Senses(emulator);
  const outcomeOf = (key?: string): number => {
    comeBack();
    if (key !== undefined) emulator.machine.setKey(key, true);
    emulator.run({ ms: (1 + PAUSES_AFTER_KEY) * tapMs });
    let hash = lookOf(emulator);
    senses.takeCode((address, runs) => {
      hash = mix(mix(hash, address), runs);
    });
    senses.takeVariables((_, value) => {
      hash = mix(hash, value);
    });
    return hash;
  };
  const stopWatching = emulator.observe(senses);
  const idle = outcomeOf();
  const controls = repertoire.taps.map((move) => repertoire.moves[move].key);
  const reacts = [...new Set([...controls, ...keys])].some((key) => outcomeOf(key) !== idle);
  stopWatching();
  return reacts;
}

/** The instructions that run, each with those that came straight after it. */
function flowDuring(emulator: Emulator, seconds: number): Map<number, Set<number>> {
  const { pc } = emulator.cpu;
  if (emulator.status === "halted") return new Map([[pc, new Set([pc])]]);
  const flow = new Map<number, Set<number>>();
  let last: Set<number> | undefined;
  const stopWatching = emulator.observe({
    execute(address) {
      last?.add(address);
      last = flow.get(address) ?? new Set();
      flow.set(address, last);
    },
  });
  emulator.run({ ms: 1000 * seconds });
  stopWatching();
  return new Map([...flow].filter(([address]) => isOwnCode(emulator, address)));
}

function isBranch({ cpu }: Emulator, address: number): boolean {
  return cpu.architecture.decode((at) => cpu.peek(at), address).flow === "branch";
}

/** Plays the path again, to learn where the program spent its time before it came to the loop. */
function lookBack(
  player: Player,
  path: Path,
  loop: ReadonlyMap<number, unknown>,
): { label?: string; lookBefore: number; gaveInput: boolean } {
  const { emulator, repertoire } = player;
  const senses = new Senses(emulator);
  const labelsRun = new Set<string>();
  let [lookBefore, gaveInput, goBeforeLoop] = [0, false, player.restart];
  player.restart();
  const stopWatching = emulator.observe(senses);
  for (const move of path) {
    const [look, comeBack] = [lookOf(emulator), player.mark()];
    player.repeat(move);
    senses.takeCode((address) => {
      if (loop.has(address)) return;
      const label = emulator.source.labelAt(address);
      if (label) labelsRun.add(label);
      [lookBefore, goBeforeLoop] = [look, comeBack];
      gaveInput ||= !repertoire.pauses.includes(move);
    });
  }
  // A mended program must come to the label with no further key, so the best is one that it runs while left alone.
  goBeforeLoop();
  emulator.run({ ms: 1000 });
  let usual = { label: [...labelsRun].at(-1), runs: 0 };
  senses.takeCode((address, runs) => {
    const label = emulator.source.labelAt(address);
    if (label && !loop.has(address) && runs > usual.runs) usual = { label, runs };
  });
  stopWatching();
  return { label: usual.label, lookBefore, gaveInput };
}
