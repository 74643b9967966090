import { Exception } from "../cpu/exception.ts";
import type { Guest } from "./guest.ts";
import type { Services } from "./service.ts";

/** The heap, the clock and leaving. Time is virtual, and starts at 0. */
export const PROCESS_SERVICES: Services = {
  9: { name: "allocate", args: 1, run: allocate },
  10: { name: "exit", args: 0, run: (guest) => exit(guest, 0) },
  17: { name: "exit with code", args: 1, run: exit },
  30: {
    name: "time",
    args: 0,
    run(guest) {
      const ms = guest.milliseconds;
      guest.setArgument(0, ms);
      guest.setArgument(1, ms / 2 ** 32);
    },
  },
  32: {
    name: "sleep",
    args: 1,
    run(guest, ms) {
      const hint = "if the time is worked out from a deadline, skip the sleep once that has passed";
      if (ms < 0) throw new Exception("syscall", `${guest.callName} cannot sleep for ${ms} ms`, hint);
      guest.sleep(ms);
    },
  },
};

function exit(guest: Guest, code: number): void {
  guest.exitCode = code;
}

function allocate(guest: Guest, bytes: number): void {
  if (bytes < 0)
    throw new Exception("syscall", `${guest.callName} cannot allocate ${bytes} bytes`, "the heap never shrinks");
  const free = guest.memory.layout.data.end - guest.heapEnd - 4;
  if (bytes > free) {
    const message = `${guest.callName} cannot allocate ${bytes} bytes: the heap has ${free} left`;
    const hint = `${guest.argumentName(0)} is the size in bytes, and nothing that was allocated is ever freed`;
    throw new Exception("syscall", message, hint);
  }
  guest.setResult(guest.heapEnd);
  guest.heapEnd += (bytes + 3) & ~3;
}
