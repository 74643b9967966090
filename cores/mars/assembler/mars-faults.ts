import type { Context } from "./context.ts";
import type { Item } from "./item.ts";

/** Warns of operands that MARS misreads. We wrap a long number as it does, and read the other two as they are meant. */
export function warnOfMarsFaults(context: Context, items: readonly Item[]): void {
  for (let at = 0; at < items.length; at++) {
    const { kind, token, value } = items[at];
    if (kind === "integer" && token.text.length >= 10 && /^[1-9]\d*$/.test(token.text)) {
      if (Number(token.text) < 2 ** 32) continue;
      context.warn(token, `${token.text} does not fit in 32 bits, so as an integer it is ${value}`);
    } else if (context.extended) continue;
    else if (kind === "+" && !token.spaced && /e$/i.test(items[at - 1]?.token.text ?? "")) {
      const offset = items[at + 1]?.token;
      if (!offset || offset.spaced || !/^\d/.test(offset.text)) continue;
      const hint = "it reads `e+` as part of a number; put spaces around the `+`";
      context.warn(token, `${context.syntax.simulator} would refuse this line, because the label ends in \`e\``, hint);
    } else if (kind === "string" && token.text.endsWith('\\\\"')) {
      const hint = "it does not see a closing quote after `\\\\`; write nothing after the string, not even a comment";
      context.warn(token, `${context.syntax.simulator} reads the rest of the line as part of this string`, hint);
    }
  }
}
