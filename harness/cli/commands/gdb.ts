import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { Emulator } from "../../emulator/emulator.ts";
import { UsageError } from "../../errors.ts";
import { gdbTargetOf } from "../../gdb/registers.ts";
import type { Terminal } from "../../gdb/runner.ts";
import { GdbSession } from "../../gdb/session.ts";
import { Cancelled } from "../../slices.ts";
import { listen } from "../io/listen.ts";
import { EXIT, say } from "../io/terminal.ts";
import { type CommonFlags, openTarget } from "../target.ts";
import { buildWithNotes } from "./built-program.ts";

/** The one that QEMU uses, and so most guides to GDB. */
const DEFAULT_PORT = 1234;

export async function gdb(name: string, flags: CommonFlags & { port?: number }): Promise<number> {
  const start = async (): Promise<Emulator> => Emulator.start((await openTarget(name, flags)).job, true);
  const trial = await start();
  gdbTargetOf(trial);
  buildWithNotes(trial.job);

  const terminal = standardTerminal();
  const server = createServer({ noDelay: true }, (socket) => void attend(socket, start, terminal));
  const port = await listen(server, flags.port, DEFAULT_PORT);
  say(`Waiting for GDB. Give it this command: target remote 127.0.0.1:${port}\nPress Ctrl-C to stop the server.`);
  await once(server, "close");
  return EXIT.fine;
}

/** Each connection reads the program again and starts it afresh, so the server outlives a rebuild. */
async function attend(socket: Socket, start: () => Promise<Emulator>, terminal: Terminal): Promise<void> {
  const link = { send: (text: string) => socket.write(text, "latin1"), close: () => socket.end() };
  let session: GdbSession | undefined;
  // A GDB that is killed resets the connection, which only means that it has left.
  socket.on("error", () => {});
  try {
    session = new GdbSession(await start(), link, terminal);
    for await (const chunk of socket.setEncoding("latin1")) session.receive(chunk);
  } catch (error) {
    if (error instanceof UsageError) say(`A connection was closed: ${error.message}`);
    else if (!socket.destroyed) throw error;
  } finally {
    session?.interrupt();
    socket.destroy();
  }
}

/** Standard input is read only when the guest waits for it. */
function standardTerminal(): Terminal {
  let input: AsyncIterator<string> | undefined;
  let awaited: Promise<IteratorResult<string>> | undefined;
  return {
    write: (text) => process.stdout.write(text),
    async read(signal) {
      input ??= process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();
      awaited ??= input.next();
      const next = await Promise.race([awaited, once(signal, "abort").then(() => undefined)]);
      if (!next) throw new Cancelled();
      awaited = undefined;
      return next.done ? undefined : next.value;
    },
  };
}
