import { depthChange, type Token } from "../../asm/tokens.ts";

const SEPARATORS = new Set([",", "&&", "||"]);

/** Organic's `===` and `!==` compare their sides as text, which may be a register's name. Each becomes 1 or 0. */
export function withTextsCompared(tokens: readonly Token[]): readonly Token[] {
  const result = [...tokens];
  for (let at = 0; at < result.length; at++) {
    const operator = result[at];
    if (operator.text !== "===" && operator.text !== "!==") continue;
    const [from, to] = [edgeOfSide(result, at, -1), edgeOfSide(result, at, 1)];
    const spelling = (side: Token[]): string => side.map(({ text }) => text.toLowerCase()).join("");
    const same = spelling(result.slice(from, at)) === spelling(result.slice(at + 1, to + 1));
    result.splice(from, to + 1 - from, {
      ...operator,
      kind: "number",
      text: same === (operator.text === "===") ? "1" : "0",
    });
    at = from;
  }
  return result;
}

/** The index of the furthest token of the side that lies in this direction. */
function edgeOfSide(tokens: readonly Token[], operator: number, step: 1 | -1): number {
  let [edge, depth] = [operator, 0];
  for (let next = tokens[edge + step]; next; next = tokens[edge + step]) {
    depth += step * depthChange(next);
    if (depth < 0 || (depth === 0 && SEPARATORS.has(next.text))) break;
    edge += step;
  }
  return edge;
}
