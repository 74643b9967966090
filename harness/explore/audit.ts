import { Checker } from "../checks/checker.ts";
import { ownFindings } from "../checks/verdict.ts";
import type { Player } from "./player.ts";
import type { Discovery, Path } from "./quest.ts";

/** The checks must see a run from power-on, so the path is played again for them. Each ending comes with its own path. */
export function audit(player: Player, path: Path): Discovery[] {
  const { emulator, quest } = player;
  if (!emulator.machine.cpu?.architecture.effects) return [];
  const { checker, stopWatching } = player.restartSeenBy(() => {
    const checker = new Checker(emulator, quest.checks);
    return { checker, stopWatching: emulator.observe(checker) };
  });
  const cycles: number[] = [];
  const made = player.playAll(path, "faults", () => cycles.push(emulator.cycles));
  const findings = ownFindings(checker.findings, quest.spec.provided);
  stopWatching();
  return findings.map(({ kind, message, file, line, cycle }) => ({
    ending: { kind: "check", id: `check ${kind} ${line} ${file}`, message: `${message} [${kind}]`, file, line },
    path: made.slice(0, 1 + cycles.findIndex((end) => end > cycle) || made.length),
  }));
}
