import type { Architecture, RegisterInfo } from "../../cores/architecture.ts";
import type { MachineDescription } from "../../cores/machine.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";
import { needText, UsageError, unknownName } from "../errors.ts";

const registersByName = new WeakMap<Architecture["registers"], Map<string, RegisterInfo>>();

/** Takes any case, an alias, and a leading `$`. */
export function findRegister({ registers, registerAliases }: Architecture, name: string): RegisterInfo | undefined {
  if (!registersByName.has(registers))
    registersByName.set(registers, new Map(registers.map((each) => [each.name, each])));
  const byName = registersByName.get(registers);
  const exact = byName?.get(name);
  if (exact) return exact;
  const bare = name.toLowerCase().replace(/^\$/, "");
  const canonical = Object.hasOwn(registerAliases, bare) ? registerAliases[bare] : bare;
  return byName?.get(canonical);
}

export function registerNamed(architecture: Architecture, name: string): RegisterInfo {
  needText(name, "a register's name");
  const register = findRegister(architecture, name);
  if (register) return register;
  throw unknownName(
    `the ${architecture.name} has no register "${name}"`,
    name,
    architecture.registers.map((each) => each.name),
  );
}

const CHARACTER_KEYS: Readonly<Record<string, string>> = {
  " ": "space",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
};

/** Takes a key's name, an alias, a character, or the `key` of a browser's keyboard event. */
export function findKey({ keys, keyAliases = {} }: MachineDescription, name: string): string | undefined {
  const lower = name.toLowerCase();
  const spellings = [name, CHARACTER_KEYS[name], lower, lower.replace(/^arrow/, "")];
  return (
    spellings.find((each) => keys.includes(each)) ?? (Object.hasOwn(keyAliases, lower) ? keyAliases[lower] : undefined)
  );
}

export function keyNamed(description: MachineDescription, name: string): string {
  needText(name, "a key's name");
  const key = findKey(description, name);
  if (key !== undefined) return key;
  const named = description.keys.filter((each) => each.length > 1);
  const hint = didYouMean(name, named) ?? `its named keys are ${listOf(named, "and")}`;
  throw new UsageError(`the ${description.title} has no key ${JSON.stringify(name)}; ${hint}`);
}
