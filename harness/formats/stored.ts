import * as z from "zod";
import { fromBase64, toBase64 } from "../../cores/support/base64.ts";
import type { Content } from "../../cores/support/files.ts";
import { decodeText, looksBinary } from "../../cores/support/text.ts";
import { UsageError } from "../errors.ts";
import { checkedOptions, type Job } from "../program/job.ts";
import { MACHINE_IDS } from "../program/machines.ts";

/** What all stored formats have in common: JSON that names its format and version, with files inside. */
export interface Format {
  name: string;
  /** The one that is written. Every earlier one must still be read. */
  version: number;
}

export const STORED_LIMITS = {
  /** Of the JSON of a save state, an unpacked link or a storage record. */
  characters: 16 * 1024 * 1024,
  files: 1000,
  /** Options, or items in one option. */
  options: 1000,
  inputs: 1_000_000,
  cycles: 1e13,
} as const;

export function damaged(what: string, why: string): UsageError {
  return new UsageError(`This ${what} is damaged: ${why}.`);
}

export function tooNew(what: string, version: number, known: number): UsageError {
  return new UsageError(
    `This ${what} is from a newer Retrobench: it has version ${version}, and this one reads up to ${known}.`,
  );
}

export function tooLarge(what: string): UsageError {
  return new UsageError(`This ${what} holds more than the limit of ${STORED_LIMITS.characters >> 20} MB.`);
}

/** What could not be read back is refused here, while the user still has it. */
export function writeStored({ name, version }: Format, what: string, schema: z.ZodType, data: object): string {
  const text = JSON.stringify({ format: name, version, ...data });
  if (text.length > STORED_LIMITS.characters) throw tooLarge(what);
  const { error } = schema.safeParse(JSON.parse(text));
  if (error) throw new UsageError(`This ${what} cannot be made: ${firstProblem(error)}.`);
  return text;
}

/** Throws a `UsageError` that calls the text by `what`. */
export function readStored<Data>(format: Format, what: string, schema: z.ZodType<Data>, text: string): Data {
  if (text.length > STORED_LIMITS.characters) throw tooLarge(what);
  let json: { format?: unknown; version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(what, "it is cut short, or is not JSON");
  }
  if (json?.format !== format.name) throw damaged(what, `its format is not "${format.name}"`);
  const { version } = json;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw damaged(what, "it has no version");
  if (version > format.version) throw tooNew(what, version, format.version);
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(what, firstProblem(error));
  return data;
}

/** Later releases add machines and options without changing the formats. */
export function checkMachine(what: string, machine: string, options: Job["options"]): void {
  const unknown = (why: string): UsageError =>
    new UsageError(`This ${what} is damaged, or is from a newer Retrobench: ${why.slice(0, 300)}.`);
  if (!MACHINE_IDS.includes(machine)) throw unknown(`there is no machine "${machine}"`);
  try {
    checkedOptions(machine, options);
  } catch (error) {
    throw error instanceof UsageError ? unknown(error.message) : error;
  }
}

function firstProblem({ issues: [{ path, message }] }: z.ZodError): string {
  return `${path.join(".").slice(0, 80)}: ${message[0].toLowerCase()}${message.slice(1, 160)}`;
}

/** Unlike `z.array`, it counts before it looks and stops at the first bad item, so rubbish costs no memory. */
export function listSchema<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z.unknown().transform((list, context) => {
    const refuse = (message: string, path: PropertyKey[] = []): never => {
      context.addIssue({ code: "custom", message, path });
      return z.NEVER;
    };
    if (!Array.isArray(list)) return refuse("expected a list");
    if (list.length > most) return refuse(`more than ${most.toLocaleString("en")} items`);
    const items: Item[] = [];
    for (const [index, each] of list.entries()) {
      const { data, error } = item.safeParse(each);
      if (error) return refuse(error.issues[0].message, [index, ...error.issues[0].path]);
      items.push(data);
    }
    return items;
  });
}

export const nameSchema = z.string().min(1).max(1000);
export const wordSchema = z.int().min(0).max(0xffffffff);

const scalar = z.union([z.string(), z.number(), z.boolean()]);
export const optionsSchema = z
  .custom<object>((each) => Object.keys(Object(each)).length <= STORED_LIMITS.options, "too many options")
  .pipe(z.record(nameSchema, z.union([scalar, listSchema(scalar, STORED_LIMITS.options)])));

const base64 = z
  .string()
  .refine((text) => text.length % 4 === 0 && !/[^\w+/=]|_|=[^=]|===/.test(text), "expected base64");
const file = z.union([z.object({ name: nameSchema, text: z.string() }), z.object({ name: nameSchema, base64 })]);

export const filesSchema = listSchema(file, STORED_LIMITS.files).transform(
  (files): ReadonlyMap<string, Content> =>
    new Map(files.map((each) => [each.name, "text" in each ? each.text : fromBase64(each.base64)])),
);

/** UTF-8 is stored as text, which packs well and can be read by eye. Anything else keeps its bytes. */
export function storedFiles(files: ReadonlyMap<string, Content>): z.infer<typeof file>[] {
  return Array.from(files, ([name, content]) => {
    if (typeof content === "string") return { name, text: content };
    if (looksBinary(content) || decodeText(content).encoding !== "utf-8") return { name, base64: toBase64(content) };
    return { name, text: new TextDecoder("utf-8", { ignoreBOM: true }).decode(content) };
  });
}
