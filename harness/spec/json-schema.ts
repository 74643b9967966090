import * as z from "zod";
import { mapValues } from "../../cores/support/collections.ts";
import { specSchema, stepSchema } from "./schema.ts";

const orPlaceholder = (schema: object): object => ({ anyOf: [schema, { $ref: "#/$defs/placeholder" }] });

/** What editors check and complete specs with. A test keeps specs/schema.json equal to it. */
export function jsonSchema(): object {
  const { $defs, $schema: _, ...step } = z.toJSONSchema(stepSchema, { io: "input", reused: "ref" });
  return {
    title: "Retrobench spec",
    ...z.toJSONSchema(specSchema, { io: "input" }),
    $defs: { ...allowPlaceholders({ ...$defs, step }), placeholder: { type: "string", pattern: "^\\$\\{\\w+\\}$" } },
  };
}

/** Inside a step, a placeholder may stand for the value of any key, and for any item of a list. */
function allowPlaceholders(definitions: object): object {
  return JSON.parse(JSON.stringify(definitions), (key, value) => {
    if (key === "prefixItems") return value.map(orPlaceholder);
    if ((key === "items" || key === "additionalProperties") && typeof value === "object") return orPlaceholder(value);
    if (key !== "properties") return value;
    return mapValues(value as Record<string, { description?: string }>, ({ description, ...schema }) => ({
      description,
      ...orPlaceholder(schema),
    }));
  });
}
