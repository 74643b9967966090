import type { Moves, Pause, StepSize } from "../../harness/debug/moves.ts";
import type { Slices } from "../../harness/slices.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import type { IconShape } from "../ui/icon.tsx";
import { notify } from "../ui/notices.tsx";
import type { Workspace } from "./workspace.ts";

export interface Command {
  /** Its accessible name. `short` is on the button where there is room. */
  label: string;
  short?: string;
  icon: IconShape;
  keys: readonly string[];
  /** It means nothing on a machine with no CPU to look into. */
  needsCpu?: boolean;
  run(workspace: Workspace): void;
}

/**
 * A step builds the user's edits first only at the start, so as not to throw away the run that they are looking into.
 * With `afresh` they are always built, and a program that has ended or faulted starts again.
 */
function forwards(action: (live: LiveMachine, workspace: Workspace) => void, afresh = false): Command["run"] {
  return async (workspace) => {
    const present = workspace.readyMachine;
    const status = present?.emulator.timeline.hasFuture ? undefined : present?.emulator.status;
    const over = status === "exited" || status === "faulted";
    const builds = afresh
      ? (over && !workspace.scenario.value) || workspace.edits.unbuilt.value
      : workspace.edits.unbuilt.value && !present?.emulator.cycles;
    if (over && !builds) return notify("The program cannot go on from here. Step back, or press Restart (F3).");
    // It may come to the same fault at once, which would look as if nothing had happened.
    if (status === "faulted" && !workspace.edits.unbuilt.value)
      notify("The program was started again from the beginning.");
    if (builds && !(await workspace.restart())) return;
    const live = workspace.readyMachine;
    if (live && !(builds && workspace.scenario.value)) action(live, workspace);
  };
}

/** Gives the keyboard to the machine. */
export function focusScreen(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".dbg-glass")?.focus({ preventScroll: true }));
}

function backwards(move: (moves: Moves, size: StepSize) => Slices<Pause>): Command["run"] {
  return ({ readyMachine: live, questions, stepSize }) => {
    // A held key would keep cancelling a move that takes longer than its repeat.
    if (!live?.searching || questions.open.value) live?.travel((moves) => move(moves, stepSize.value));
  };
}

const run = forwards((live) => {
  live.run();
  // A game is no use without its keys.
  if (live.controls.length > 0) focusScreen();
}, true);

export const RUN: Command = {
  label: "Run or pause",
  icon: "play",
  keys: ["F5"],
  run(workspace) {
    const live = workspace.readyMachine;
    if (live?.running || live?.searching) live.stop();
    else run(workspace);
  },
};

export const RESTART: Command = {
  label: "Build and restart",
  icon: "reset",
  keys: ["F3"],
  run: (workspace) => workspace.restart(),
};

export const BACKWARDS: readonly Command[] = [
  {
    label: "Run backwards",
    icon: { path: "M8 4L2.5 8 8 12zM14 4L8.5 8 14 12z" },
    keys: ["Shift+F5"],
    run: backwards((moves) => moves.reverseContinue()),
  },
  {
    label: "Back a frame",
    icon: { path: "M4 3.5v9M12.5 3.5L6.5 8l6 4.5z" },
    keys: ["Shift+F6"],
    run: backwards((moves) => moves.stepBackFrame()),
  },
  {
    label: "Step back over",
    icon: { path: "M13.5 9a5.5 5 0 0 0-10.5-1.5M2.5 4v4h4M8 12v.5" },
    keys: ["Shift+F8"],
    needsCpu: true,
    run: backwards((moves, size) => moves.stepBackOver(size)),
  },
  {
    label: "Step back",
    short: "Back",
    icon: { path: "M13 8H3.5M7 4L3 8l4 4" },
    keys: ["F8"],
    run: backwards((moves, size) => moves.stepBack(size)),
  },
];

export const FORWARDS: readonly Command[] = [
  {
    label: "Step into",
    short: "Step",
    icon: { path: "M8 2v7.5M4.5 6.5L8 10l3.5-3.5M8 13v.5" },
    keys: ["F7", "F11"],
    run: forwards((live, { stepSize }) => live.step((moves) => moves.stepInto(stepSize.value))),
  },
  {
    label: "Step over",
    short: "Over",
    icon: { path: "M2.5 9A5.5 5 0 0 1 13 7.5M13.5 4v4h-4M8 12v.5" },
    keys: ["F10"],
    needsCpu: true,
    run: forwards((live, { stepSize }) => live.step((moves) => moves.stepOver(stepSize.value))),
  },
  {
    label: "Step out",
    short: "Out",
    icon: { path: "M8 10V2.5M4.5 5.5L8 2l3.5 3.5M8 13v.5" },
    keys: ["Shift+F7", "Shift+F11"],
    needsCpu: true,
    run: forwards((live) => live.step((moves) => moves.stepOut())),
  },
  {
    label: "Run to the cursor",
    icon: { path: "M2 8h7M6 5l3 3-3 3M11 3h3M12.5 3v10M11 13h3" },
    keys: ["F4"],
    needsCpu: true,
    run: forwards((live, { cursor }) => {
      if (cursor) live.step((moves) => moves.runTo(cursor));
      else notify("Click a line in the editor first.");
    }, true),
  },
  {
    label: "Step a frame",
    icon: { path: "M12 3.5v9M3.5 3.5l6 4.5-6 4.5z" },
    keys: ["F6"],
    run: forwards((live) => live.step((moves) => moves.stepFrame())),
  },
];

export const COMMANDS: readonly Command[] = [RUN, RESTART, ...FORWARDS, ...BACKWARDS.toReversed()];

export function commandFor(event: KeyboardEvent): Command | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  return COMMANDS.find(({ keys }) => keys.includes(`${event.shiftKey ? "Shift+" : ""}${event.key}`));
}
