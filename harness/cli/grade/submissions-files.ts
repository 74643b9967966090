import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../../cores/limits.ts";
import { baseName, extensionOf } from "../../../cores/support/files.ts";
import { isLitter, unzip, ZipError } from "../../../cores/support/zip.ts";
import type { Student } from "../../grading/roster.ts";
import { causeOf } from "../io/disk.ts";

export interface Submission extends Student {
  /** The class's zip, where the parts are in that and not on the disk. */
  zip?: Uint8Array;
}

export interface Contents {
  /** By their paths inside the submission. */
  files: Map<string, Uint8Array>;
  /** Names of the reports and recordings, which are not read. */
  documents: string[];
  /** Why some of it was not read. */
  problems: string[];
}

const MAX_FILES = 2000;
const MAX_ZIP_DEPTH = 3;
const DOCUMENTS = /\.(pdf|docx?|pptx?|xlsx?|odt|rtf|jar|exe|mp[34]|mov|avi|mkv|webm|wav|png|jpe?g|gif|heic|html?)$/i;
const OTHER_ARCHIVES = /\.(rar|7z|tgz|gz|tar)$/i;

/** Opens zips, and leaves links out. A program gets these files and no others, so it cannot reach the disk. */
export function readSubmission({ parts, zip }: Pick<Submission, "parts" | "zip">): Contents {
  const reader = new Reader();
  for (const { path, name } of parts) {
    if (zip) reader.readFromClassZip(zip, path, name);
    else reader.readFromDisk(path, name);
  }
  const { files, documents, problems } = reader;
  return { files, documents, problems };
}

/** macOS writes names in UTF-8 without saying so, and they are then read as Latin-1. */
export function repairZipName(stored: string): string {
  const name = stored.replace(/^(\/|\.\.\/)+/, "");
  const repaired = Buffer.from(name, "latin1").toString();
  return /[\u0100-\uffff]/.test(name) || repaired.includes("\ufffd") ? name : repaired;
}

class Reader implements Contents {
  readonly files = new Map<string, Uint8Array>();
  readonly documents: string[] = [];
  readonly problems: string[] = [];
  private bytes = 0;
  private entries = 0;

  readFromDisk(path: string, name: string): void {
    if (!this.wants(name)) return;
    try {
      const stat = lstatSync(path);
      if (stat.isDirectory()) {
        for (const entry of readdirSync(path).sort())
          this.readFromDisk(join(path, entry), name ? `${name}/${entry}` : entry);
      } else if (!stat.isFile()) this.problems.push(`${name} is not a plain file, and links are not followed`);
      else if (this.hasRoom(name, stat.size)) this.add(name, new Uint8Array(readFileSync(path)), 0);
    } catch (error) {
      this.problems.push(`cannot read ${name || baseName(path)}: ${causeOf(error)}`);
    }
  }

  readFromClassZip(zip: Uint8Array, path: string, name: string): void {
    const rename = (entry: string): string | undefined =>
      `${entry}/`.startsWith(`${path}/`) ? (name + entry.slice(path.length)).replace(/^\//, "") : undefined;
    this.unpack(zip, name || baseName(path), rename, 0);
  }

  /** `rename` gives an entry's path in the submission, or nothing if it is no part of it. */
  private unpack(zip: Uint8Array, title: string, rename: (entry: string) => string | undefined, depth: number): void {
    const nameOf = (stored: string): string | undefined => rename(repairZipName(stored));
    try {
      const entries = unzip(zip, (stored) => {
        const name = nameOf(stored);
        return name !== undefined && this.wants(name);
      });
      for (const [stored, content] of entries) {
        const name = nameOf(stored) as string;
        if (this.hasRoom(name, content.length)) this.add(name, content, depth);
      }
    } catch (error) {
      if (!(error instanceof ZipError)) throw error;
      this.problems.push(`${title}: ${error.message}`);
    }
  }

  private add(name: string, content: Uint8Array, depth: number): void {
    if (extensionOf(name) !== ".zip") this.files.set(name, content);
    else if (depth < MAX_ZIP_DEPTH) this.unpack(content, name, (entry) => `${name}/${entry}`, depth + 1);
    else this.problems.push(`${name} is inside more than ${MAX_ZIP_DEPTH - 1} other zips`);
  }

  private wants(name: string): boolean {
    if (isLitter(name) || /(^|\/)\./.test(name)) return false;
    if (++this.entries > MAX_FILES) {
      if (this.entries === MAX_FILES + 1) this.problems.push(`the submission has more than ${MAX_FILES} files`);
    } else if (DOCUMENTS.test(name)) this.documents.push(name);
    else if (OTHER_ARCHIVES.test(name)) this.problems.push(`${name}: only .zip archives can be opened`);
    else return true;
    return false;
  }

  private hasRoom(name: string, size: number): boolean {
    const fits = this.bytes + size <= LIMITS.unpackedBytes;
    if (fits) this.bytes += size;
    else this.problems.push(`${name} takes the submission over the limit of ${LIMITS.unpackedBytes >> 20} MB`);
    return fits;
  }
}
