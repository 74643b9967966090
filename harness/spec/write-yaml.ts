/** Writes a spec as a person would: a short map or list on one line, and a grid as a block. */
import { Document, isCollection, isPair, isScalar, isSeq, type ScalarTag, visit } from "yaml";
import { Spelt } from "./spelling.ts";

const LONGEST_VALUE = 39;
/** In characters of text. A list of numbers is on one line however long it is. */
const LONGEST_LIST = 80;
/** A case reads best on one line, whatever is in it. */
const ONE_LINE_KEYS = ["with", "model", "args"];

const SPELLINGS: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  identify: (value) => value instanceof Spelt,
  resolve: (text) => text,
  stringify: ({ value }) => (value as Spelt).text,
};

export function writeYaml(data: object, comment?: string): string {
  const document = new Document(data, { customTags: (tags) => [SPELLINGS, ...tags], aliasDuplicateObjects: false });
  visit(document, {
    Map(_, map, ancestors) {
      map.flow ||= isPair(ancestors.at(-1)) && map.items.every(({ value }) => isShort(value));
    },
    Seq(_, list) {
      list.flow ||= isShort(list);
    },
    Pair(_, { key, value }) {
      if (String(key) === "grid" && isScalar(value) && textOf(value).endsWith("\n")) value.type = "BLOCK_LITERAL";
      if (ONE_LINE_KEYS.includes(String(key)) && isCollection(value)) value.flow = true;
    },
  });
  document.commentBefore = comment ?? null;
  return document.toString({ lineWidth: 0 });
}

function isShort(node: unknown): boolean {
  if (isScalar(node)) return textOf(node).length <= LONGEST_VALUE && !textOf(node).includes("\n");
  return isSeq(node) && node.items.every(isShort) && node.items.map(textOf).join("").length <= LONGEST_LIST;
}

function textOf(node: unknown): string {
  return isScalar(node) && typeof node.value === "string" ? node.value : "";
}
