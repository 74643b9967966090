import type { AddressInfo, Server } from "node:net";
import { UsageError } from "../../errors.ts";
import { causeOf } from "./disk.ts";

const SPARE_PORTS = 8;

/** Listens on the loopback address alone, and gives the port. Unless one is `wanted`, it is `usual` or one soon after. */
export async function listen(server: Server, wanted: number | undefined, usual: number): Promise<number> {
  for (let port = wanted ?? usual; ; port++) {
    try {
      await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      if (taken && wanted === undefined && port < usual + SPARE_PORTS) continue;
      throw new UsageError(
        `cannot listen on port ${port}: ${taken ? "the port is in use; choose another with --port" : causeOf(error)}`,
      );
    }
  }
}
