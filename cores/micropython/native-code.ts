// This firmware compiles only to bytecode, so the decorators that ask for machine code are replaced by those of the
// module `_native` as a file is put on the board. Every line keeps its number.

const DECORATOR = /^(\s*)@micropython\.(native|viper)\b/;
const CASTS: Readonly<Record<string, string>> = { int: "_native.signed", uint: "uint", bool: "bool" };
const LONGEST_HEAD_LINES = 30;

export function withoutMachineCode(source: string): string {
  const lines = source.split("\n");
  for (const [at, line] of lines.entries()) {
    const [, indent, kind] = DECORATOR.exec(line) ?? [];
    if (!kind) continue;
    const following = lines.slice(at + 1, at + LONGEST_HEAD_LINES);
    const head = following.findIndex((each) => /^\s*(async +)?def\b/.test(each));
    if (head < 0) continue;
    const decorator = kind === "native" ? "native" : `viper(${castsIn(following.slice(head).join("\n"))})`;
    // It goes beneath any others, such as `@staticmethod`, because it needs the function itself.
    lines.splice(at, head + 1, ...following.slice(0, head), `${indent}@_native.${decorator}`);
  }
  return lines.join("\n");
}

/** The arguments of `_native.viper` for a function that `text` begins with. */
function castsIn(text: string): string {
  const [, parameters = "", result] = /\(([^()]*)\)\s*(?:->\s*(\w+))?/.exec(text.replace(/#.*/g, "")) ?? [];
  const castTo = (type = ""): string | undefined =>
    /^ptr\d*$/.test(type) ? type : Object.hasOwn(CASTS, type) ? CASTS[type] : undefined;
  const casts = parameters.split(",").flatMap((parameter, place) => {
    const cast = castTo(/:\s*(\w+)/.exec(parameter)?.[1]);
    return cast ? [`(${place}, ${cast})`] : [];
  });
  return [castTo(result) ?? "None", ...casts].join(", ");
}
