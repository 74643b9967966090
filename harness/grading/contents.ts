import { LIMITS } from "../../cores/limits.ts";
import { baseName, bytesOf, extensionOf } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { tooLarge } from "../../cores/support/zip.ts";
import { messageOf } from "../errors.ts";
import { foldName } from "../program/folder.ts";
import { includesOf, isProgramPath, isSourceFor, mainFiles } from "../program/main-files.ts";
import type { Student } from "./roster.ts";
import { type Tree, visibleIn, zipTree } from "./tree.ts";

/** What one student handed in. */
export interface Contents {
  /** By their paths inside the submission. */
  files: Map<string, Uint8Array>;
  /** Names of the reports and recordings, which are not read. */
  documents: string[];
  /** Why some of it was not read. */
  problems: string[];
}

export interface Reading {
  machine: string;
  /** Of names in zips that are not UTF-8. It is guessed if left out. */
  codePage?: string;
  /** Files that the spec asks for by name. */
  expected?: readonly string[];
}

const MAX_FILES = 2000;
const MAX_ZIP_DEPTH = 3;
const DOCUMENTS = /\.(pdf|docx?|pptx?|xlsx?|odt|rtf|jar|exe|mp[34]|mov|avi|mkv|webm|wav|png|jpe?g|gif|heic|html?)$/i;
const OTHER_ARCHIVES = /\.(rar|7z|tgz|gz|tar)$/i;
/** What Canvas, Moodle and Sakai call the text that a student typed into the page. */
const TEXT_BOX = /(^text|onlinetext|submissionText)\.html$/;
const CANVAS_SUFFIX = /-(\d|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=(\.[^.]+)*$)/;

/** Opens zips, and leaves links out. A program gets these files and no others, so it cannot reach the disk. */
export function readSubmission({ parts, system }: Pick<Student, "parts" | "system">, reading: Reading): Contents {
  const reader = new Reader(reading.codePage);
  for (const { tree, name, listed } of parts) reader.read(tree, name, { title: name || listed, depth: 0 });
  const { files, documents, problems, textBoxes } = reader;
  if (system === "canvas") restoreCanvasNames(files, reading);
  if (textBoxes.size > 0 && mainFiles(files, { machine: reading.machine, path: "" }).length === 0) {
    for (const [name, html] of textBoxes) {
      const [path, source] = [`${name}.txt`, bytesOf(textOfHtml(decodeText(html).text))];
      if (isSourceFor(reading.machine, path, source)) files.set(path, source);
    }
  }
  return { files, documents, problems };
}

/** Canvas calls a second `lib.s` `lib-1.s`, but the student's source still says `lib.s`. */
function restoreCanvasNames(files: Map<string, Uint8Array>, { machine, expected = [] }: Reading): void {
  const renamed = [...files].filter(([name]) => !name.includes("/") && CANVAS_SUFFIX.test(name));
  if (renamed.length === 0) return;
  const sources = [...files].filter(
    ([name, { length }]) => isProgramPath(name, machine) && length <= LIMITS.sourceBytes,
  );
  const quoted = sources.flatMap(([, source]) => decodeText(source).text.match(/(?<=["'])[^"'\n]+(?=["'])/g) ?? []);
  const included = sources.flatMap(([name, source]) => includesOf(machine, name, source));
  const wanted = new Set([...quoted, ...included, ...expected].map(foldName));
  const present = new Set([...files.keys()].map(foldName));
  // They are in the order of their names, so the latest copy is the one that stays.
  for (const [name, content] of renamed.sort(([a], [b]) => (a < b ? -1 : 1))) {
    const former = name.replace(CANVAS_SUFFIX, "");
    if (!wanted.has(foldName(former)) || present.has(foldName(former))) continue;
    files.set(former, content);
    if (!wanted.has(foldName(name))) files.delete(name);
  }
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };

function textOfHtml(html: string): string {
  const character = (whole: string, name: string): string =>
    name[0] === "#" ? String.fromCharCode(Number(`0${name.slice(1)}`)) : (ENTITIES[name] ?? whole);
  return html
    .replace(/<(head|h1)>[^\0]{0,5000}?<\/\1>/gi, "")
    .replace(/<br ?\/?>|<\/(p|div|pre)>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(#x?[\da-f]+|amp|lt|gt|quot|apos|nbsp);/gi, character)
    .replaceAll("\xa0", " ");
}

/** The innermost zip around a file, as messages name it, and how many zips of the student's there are around it. */
interface Wrapping {
  title: string;
  depth: number;
}

class Reader implements Contents {
  readonly files = new Map<string, Uint8Array>();
  readonly documents: string[] = [];
  readonly problems: string[] = [];
  readonly textBoxes = new Map<string, Uint8Array>();
  private readonly codePage: string | undefined;
  private bytes = 0;
  private entries = 0;

  constructor(codePage: string | undefined) {
    this.codePage = codePage;
  }

  read(tree: Tree, name: string, wrapping: Wrapping): void {
    if (++this.entries > MAX_FILES) {
      if (this.entries === MAX_FILES + 1) this.problems.push(`the submission has more than ${MAX_FILES} files`);
      return;
    }
    try {
      if (tree.kind === "other") this.problems.push(`${name} is not a plain file, and links are not followed`);
      else if (tree.kind === "file") this.readFile(tree, name, wrapping);
      else for (const [inner, child] of visibleIn(tree)) this.read(child, name ? `${name}/${inner}` : inner, wrapping);
    } catch (error) {
      this.problems.push(`${name || wrapping.title}: ${messageOf(error)}`);
    }
  }

  private readFile(file: Tree & { kind: "file" }, name: string, { title, depth }: Wrapping): void {
    const isTextBox = TEXT_BOX.test(baseName(name));
    if (DOCUMENTS.test(name)) this.documents.push(name);
    if (DOCUMENTS.test(name) && !isTextBox) return;
    if (OTHER_ARCHIVES.test(name)) throw new Error("only .zip archives can be opened");
    if (this.bytes + file.size > LIMITS.unpackedBytes) {
      const over = `${name} takes the submission over the limit of ${LIMITS.unpackedBytes >> 20} MB`;
      this.problems.push(file.isZipped ? `${title}: ${tooLarge().message}` : over);
      return;
    }
    this.bytes += file.size;
    if (extensionOf(name) !== ".zip") (isTextBox ? this.textBoxes : this.files).set(name, file.read());
    else if (depth >= MAX_ZIP_DEPTH) this.problems.push(`${name} is inside more than ${MAX_ZIP_DEPTH - 1} other zips`);
    else this.read(zipTree(file.read(), this.codePage), name, { title: name, depth: depth + 1 });
  }
}
