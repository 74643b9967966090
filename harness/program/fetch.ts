// Fetches a program from the web, for the page and the command alike. Nothing calls it until the user asks.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { LIMITS } from "../../cores/limits.ts";
import { bytesOf, type Content } from "../../cores/support/files.ts";
import { UsageError } from "../errors.ts";
import { ifPossible } from "../if-possible.ts";

export interface WebFile {
  address: string;
  /** If it is given, any other content is refused. */
  sha256?: string;
}

export interface FetchLimits {
  bytes: number;
  /** For the whole of the fetch, so that a server that sends slowly cannot keep it going. */
  ms: number;
}

const FETCH_LIMITS: FetchLimits = { bytes: LIMITS.sourceBytes, ms: 30_000 };

/** A browser gives its own SHA-256 only to pages that came by HTTPS. */
export function hashOf(content: Content): string {
  return bytesToHex(sha256(bytesOf(content)));
}

/** Throws a `UsageError` unless it is a web address. GitHub's page about a file becomes the address of the file. */
export function webAddress(address: string): URL {
  const raw = address.replace(
    /^https:\/\/github\.com\/([^/]+\/[^/]+)\/(?:blob|raw)\//,
    "https://raw.githubusercontent.com/$1/",
  );
  const url = /^https?:\/\//i.test(raw) ? ifPossible(() => new URL(raw)) : undefined;
  if (!url) throw new UsageError(`"${address}" is not a web address. It must start with https:// or http://.`);
  // "https://trusted.example@other.example/" reads like the wrong host.
  if (url.username || url.password) throw new UsageError("An address with a user name or password is not fetched.");
  return url;
}

/** The name to keep the file under. It is safe on any disk. */
export function fileNameAt(address: string): string {
  const last = webAddress(address).pathname.split("/").at(-1) ?? "";
  return (
    last
      .replace(/(%[\da-f]{2}|[^\w.-])+/gi, "_")
      .slice(-100)
      .replace(/^\.+/, "") || "program"
  );
}

/** Throws a `UsageError` whose message is for the user. */
export async function fetchFile(file: WebFile, limits = FETCH_LIMITS): Promise<Uint8Array> {
  const [url, name] = [webAddress(file.address), fileNameAt(file.address)];
  const stopping = new AbortController();
  const timer = setTimeout(() => stopping.abort(), limits.ms);
  try {
    const response = await fetch(url, { signal: stopping.signal, credentials: "omit", referrerPolicy: "no-referrer" });
    if (!response.ok)
      throw new UsageError(`${url.host} did not send ${name}. It answered with the HTTP status ${response.status}.`);
    const bytes = await readBody(response, limits.bytes);
    if (!bytes) throw new UsageError(`${name} is over the limit of ${limits.bytes.toLocaleString("en")} bytes.`);
    check(bytes, name, url, file.sha256?.toLowerCase());
    return bytes;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const why = stopping.signal.aborted
      ? `It took longer than ${limits.ms / 1000} seconds.`
      : "There may be no network, or this server or page may not allow the request.";
    throw new UsageError(`Cannot fetch ${name} from ${url.host}. ${why}`, { cause: error });
  } finally {
    clearTimeout(timer);
    stopping.abort();
  }
}

/** Undefined as soon as it is too long, whatever length the server has claimed. */
async function readBody({ body }: Response, most: number): Promise<Uint8Array | undefined> {
  const reader = body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > most) return undefined;
    parts.push(part.value);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

function check(bytes: Uint8Array, name: string, { host }: URL, expected: string | undefined): void {
  if (/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 200))))
    throw new UsageError(`${host} gave a web page, not a program. The address must be that of the file itself.`);
  if (expected === undefined || hashOf(bytes) === expected) return;
  throw new UsageError(
    `${name} at ${host} has changed, so it was not opened. Its SHA-256 is ${hashOf(bytes)}, and should be ${expected}.`,
  );
}
