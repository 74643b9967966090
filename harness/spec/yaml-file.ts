import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from "yaml";
import type * as z from "zod";
import { type Diagnostic, diagnosticAt, type Place, startOf } from "../../cores/asm/diagnostics.ts";
import { LIMITS } from "../../cores/limits.ts";
import { mapValues } from "../../cores/support/collections.ts";
import type { Content } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { messageOf, SourceErrors } from "../errors.ts";
import { explain, type KeyPath } from "./problems.ts";
import { Spelt } from "./spelling.ts";
import { yamlHint } from "./yaml-hints.ts";

type Settle = (value: Spelt, path: KeyPath) => unknown;

/** A YAML file that can say where each of its values was written. */
export class YamlFile {
  readonly path: string;
  readonly text: string = "";
  readonly data: unknown;
  private readonly lines = new LineCounter();
  private readonly document: Document;
  /** What each alias stands for. The library would search the whole file each time. */
  private readonly anchored = new Map<Node, Node | undefined>();
  private lastAlias: Place | undefined;

  /** Throws `SourceErrors`. `settle` says what to make of a number that does not print as it was spelt. */
  constructor(path: string, content: Content, settle?: Settle) {
    this.path = path;
    if (content.length > LIMITS.specBytes)
      throw this.errorAt(startOf(path), `this file is over the limit of ${LIMITS.specBytes >> 20} MB`);
    if (looksBinary(content)) throw this.errorAt(startOf(path), "this is a binary file, not YAML");
    // Web pages indent with non-breaking spaces, which YAML takes for letters.
    this.text = decodeText(content).text.replaceAll("\u00a0", " ");
    try {
      // The library's own check for repeated keys takes quadratic time.
      this.document = parseDocument(this.text, {
        lineCounter: this.lines,
        prettyErrors: false,
        uniqueKeys: false,
        merge: true,
        logLevel: "silent",
      });
      const [first] = this.document.errors;
      if (first) {
        const place = this.placeAt(first.pos[0], first.pos[0] + 1);
        const line = this.text.split("\n")[place.line - 1] ?? "";
        throw this.errorAt(place, first.message, yamlHint(first.code, line.slice(0, 300)));
      }
      this.refuseRepeatsAndLoops();
      const hasSpellings = settle && markSpellings(this.document);
      const data = this.document.toJS({ maxAliasCount: LIMITS.specAliases });
      this.data = hasSpellings ? this.settleAll(data, settle) : data;
    } catch (error) {
      if (error instanceof SourceErrors) throw error;
      if (error instanceof ReferenceError)
        throw this.errorAt(
          this.lastAlias ?? startOf(path),
          `aliases repeat a part of this file more than ${LIMITS.specAliases} times`,
          "use a sequence or `cases` instead",
        );
      throw this.errorAt(startOf(path), error instanceof RangeError ? "this file nests too deeply" : messageOf(error));
    }
  }

  /** Of the value at `path`, or of its key; failing that, of the nearest thing around it. */
  place(path: KeyPath, part: "key" | "value" = "value"): Place {
    let node: unknown = this.document.contents;
    let key: unknown;
    let found = 0;
    for (const segment of path) {
      const parent = isAlias(node) ? this.anchored.get(node) : node;
      const pair = isMap(parent) ? parent.items.find((item) => keyText(item.key) === String(segment)) : undefined;
      const child = isSeq(parent) ? parent.items[Number(segment)] : (pair?.value ?? pair?.key);
      if (!child) break;
      [node, key] = [child, pair?.key];
      found++;
    }
    const shown = key && (part === "key" || found < path.length || !isScalar(node)) ? key : node;
    return isNode(shown) ? this.placeOf(shown) : startOf(this.path);
  }

  /** Puts blank lines before source that is written at `path`, so that its line numbers are this file's. */
  inPlace(source: string, path: KeyPath): string {
    const { line, text } = this.place(path);
    return "\n".repeat(text.startsWith("|") ? line : line - 1) + source;
  }

  /** The lines that the value at `path` is written on, and the number of the first. */
  excerpt(path: KeyPath): { first: number; lines: string[] } {
    const node = this.document.getIn(path, true);
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    const { line, col } = this.lines.linePos(start);
    return {
      first: line,
      lines: this.text
        .slice(start - col + 1, end)
        .trimEnd()
        .split("\n"),
    };
  }

  error(path: KeyPath, message: string, hint?: string, part: "key" | "value" = "value"): SourceErrors {
    return this.errorAt(this.place(path, part), message, hint);
  }

  /** Checks `data`, which was written at `path`, and throws with every problem. */
  check<Schema extends z.ZodType>(schema: Schema, data: unknown, path: KeyPath = []): z.infer<Schema> {
    // The library is much slower with any setting, so data is read with one only to explain what is wrong.
    const quick = schema.safeParse(data);
    const result = quick.success ? quick : schema.safeParse(data, { reportInput: true });
    if (result.success) return result.data;
    const problems = explain(result.error.issues, path).slice(0, LIMITS.diagnostics);
    const diagnostics = problems.map((each) =>
      diagnosticAt("error", this.place(each.path, each.part), each.message, each.hint),
    );
    throw this.errors(diagnostics.sort((a, b) => a.line - b.line));
  }

  /** Refuses a file that is not of the given format version, before anything else in it is judged. */
  checkVersion(kind: string, current: number): void {
    if (!isMap(this.document.contents))
      throw this.error([], `a ${kind} is a map that begins with \`version: ${current}\``);
    const { version } = this.data as { version?: unknown };
    if (version === undefined) throw this.error([], "`version` is missing", `begin with \`version: ${current}\``);
    if (typeof version === "number" && version > current) {
      throw this.error(
        ["version"],
        `this ${kind} is of version ${version}, from a newer Retrobench; this one reads version ${current}`,
      );
    }
  }

  private errorAt(place: Place, message: string, hint?: string): SourceErrors {
    return this.errors([diagnosticAt("error", place, message, hint)]);
  }

  private errors(diagnostics: Diagnostic[]): SourceErrors {
    return new SourceErrors(diagnostics, { [this.path]: this.text });
  }

  /** This comes after aliases are resolved, since one number may be used both as text and as a number. */
  private settleAll(data: unknown, settle: Settle): unknown {
    const path: PropertyKey[] = [];
    let values = 0;
    const inner = (item: unknown, key: PropertyKey): unknown => {
      if (++values > LIMITS.specValues)
        throw this.error(path, `aliases expand this file to more than ${LIMITS.specValues} values`);
      path.push(key);
      const settled = item instanceof Spelt ? settle(item, path) : mapItems(item, inner);
      path.pop();
      return settled;
    };
    return mapItems(data, inner);
  }

  private refuseRepeatsAndLoops(): void {
    const anchors = new Map<string, Node>();
    visit(this.document, (_, node, ancestors) => {
      if (isAlias(node)) {
        this.anchored.set(node, anchors.get(node.source));
        this.lastAlias = this.placeOf(node);
        const target = anchors.get(node.source);
        if (!target) throw this.errorAt(this.placeOf(node), `there is no anchor \`&${node.source}\` above this`);
        if (ancestors.includes(target))
          throw this.errorAt(this.placeOf(node), "this alias is inside the value that its anchor names");
      } else if (isNode(node) && node.anchor) anchors.set(node.anchor, node);
      if (!isMap(node)) return;
      const seen = new Set<string>();
      for (const { key } of node.items) {
        if (isScalar(key) && seen.has(keyText(key)))
          throw this.errorAt(this.placeOf(key), `\`${keyText(key)}\` is given twice`);
        seen.add(keyText(key));
      }
    });
  }

  private placeOf({ range }: Node): Place {
    return range ? this.placeAt(range[0], range[1]) : startOf(this.path);
  }

  private placeAt(start: number, end: number): Place {
    const { line, col } = this.lines.linePos(start);
    return {
      file: this.path,
      line,
      column: col,
      text: this.text.slice(start, Math.min(end, start + 200)).split("\n")[0],
    };
  }
}

/** Says whether there were any. */
function markSpellings(document: Document): boolean {
  let found = false;
  visit(document, {
    Scalar(role, node) {
      if (role === "key" || typeof node.value !== "number" || !node.source || node.source === String(node.value))
        return;
      node.value = new Spelt(node.value, node.source);
      found = true;
    },
  });
  return found;
}

function mapItems(data: unknown, change: (item: unknown, key: PropertyKey) => unknown): unknown {
  if (Array.isArray(data)) return data.map(change);
  if (typeof data !== "object" || data === null) return data;
  return mapValues(data as Record<string, unknown>, change);
}

function keyText(key: unknown): string {
  return String(isScalar(key) ? key.value : key);
}
