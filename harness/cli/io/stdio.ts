import { once } from "node:events";
import type { Emulator, Stop } from "../../emulator/emulator.ts";
import { type Goal, runToGoal } from "../../emulator/run-to-goal.ts";
import { finishInTurns } from "../../slices.ts";
import { EXIT, hasReaderLeft } from "./terminal.ts";

const BUFFERED_CHARACTERS = 1 << 16;
/** A program that still runs so long after its reader has left is taken to be endless. */
const UNREAD_MS = 2000;

export interface StdioSettings {
  /** The cycle to stop at. */
  target: number;
  /** Where the guest's output goes. */
  write?: (text: string) => void;
  onFrame?: () => void;
  /** Asked at each breakpoint, once all that was printed is written. True goes on with the run. */
  passesBreakpoint?: () => boolean;
  /** Files are written after the run, so it goes on to its end even if nobody reads the output. */
  savesFiles?: boolean;
}

/** Node keeps in memory whatever a pipe has no room for, so the guest has to wait for its reader. */
function fullPipe(): NodeJS.WriteStream | undefined {
  return hasReaderLeft() ? undefined : [process.stdout, process.stderr].find((each) => each.writableNeedDrain);
}

/** Runs with the guest's console wired to this process. Standard input is read only when the guest waits for it. */
export async function runWithStdio(
  emulator: Emulator,
  { target, write = (text) => process.stdout.write(text), onFrame, passesBreakpoint, savesFiles }: StdioSettings,
): Promise<Stop> {
  let buffered = "";
  const flush = (): void => {
    if (buffered) write(buffered);
    buffered = "";
  };
  const { console } = emulator.machine;
  if (console) {
    console.echo = (text) => {
      buffered += text;
      if (buffered.length > BUFFERED_CHARACTERS) flush();
    };
  }
  let unreadSince: number | undefined;
  const onTurn = (): void => {
    flush();
    if (!hasReaderLeft() || savesFiles) return;
    unreadSince ??= performance.now();
    if (performance.now() - unreadSince > UNREAD_MS) process.exit(EXIT.fine);
  };
  let input: AsyncIterator<string> | undefined;
  const goal: Goal = {
    end: target,
    beginSlice: () => emulator.endOf({ frames: onFrame ? 1 : 5 }),
    carriesOn: ({ reason }) => {
      onFrame?.();
      return reason === "budget" && !fullPipe();
    },
  };
  try {
    for (;;) {
      // At each turn the process notices a closed pipe, and shows what has been printed.
      const stop = await finishInTurns(runToGoal(emulator, goal), { onTurn });
      if (stop.reason === "budget" && emulator.cycles < target) {
        const pipe = fullPipe();
        // A pipe that is closed gives an error in the place of `drain`.
        if (pipe) await once(pipe, "drain").catch(() => {});
        continue;
      }
      flush();
      if (stop.reason === "breakpoint" && passesBreakpoint?.()) continue;
      if (stop.reason !== "input" || console?.closed) return stop;
      input ??= process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();
      const { done, value } = await input.next();
      if (done) emulator.closeInput();
      else emulator.input(value);
    }
  } finally {
    flush();
    await input?.return?.();
  }
}
