import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { RegisterInfo } from "../../cores/architecture.ts";
import { hexDigits, signed, unsigned } from "../../cores/support/numerals.ts";
import { numberOf, readNumber } from "../../harness/emulator/expression.ts";
import type { Study } from "../../harness/lessons/study.ts";

interface Props {
  study: Study;
  /** Signals would otherwise skip a component whose props are the same objects. */
  moves: number;
}

const STACK_WORDS = 9;

/** The values as they were before the latest move. */
function useBefore(values: readonly number[], { study, moves }: Props): readonly number[] {
  const seen = useRef({ study, moves, now: values, before: values });
  const last = seen.current;
  if (last.study !== study) seen.current = { study, moves, now: values, before: values };
  else if (last.moves !== moves) seen.current = { study, moves, now: values, before: last.now };
  return seen.current.before;
}

function decimal(value: number, bits: number): string {
  if (signed(value, bits) >= 0) return String(value);
  return bits > 16 ? String(signed(value, bits)) : `${value} / ${signed(value, bits)}`;
}

export function Registers(props: Props & { registers: readonly RegisterInfo[] }): JSX.Element {
  const { study, registers } = props;
  const { convention } = study.emulator.cpu.architecture;
  const values = registers.map(({ name }) => study.register(name));
  const before = useBefore(values, props);
  const gloss = ({ name, bits }: RegisterInfo, value: number): string => {
    if (name === convention.stackPointer) return "";
    if (name !== "pc" && name !== convention.returnRegister) return decimal(value, bits);
    return study.emulator.source.describe(value).replace(/^0x.*/, "");
  };
  return (
    <dl class="registers">
      {registers.map((register, index) => {
        const { name, label, bits, flags, purpose } = register;
        const value = values[index];
        return (
          <div key={name} class={`${value === before[index] ? "" : "changed"}${flags ? " flags" : ""}`} title={purpose}>
            <dt>{label}</dt>
            <dd>{hexDigits(value, Math.ceil(bits / 4))}</dd>
            <dd class="quiet">
              {flags
                ? Object.entries(flags)
                    .reverse()
                    .map(([bit, flag]) => (
                      <span key={bit} class={(value >> Number(bit)) & 1 ? "flag set" : "flag"}>
                        {flag}
                        <b>{(value >> Number(bit)) & 1}</b>
                      </span>
                    ))
                : gloss(register, value)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** The instruction that runs next: its bits, and what it will do. */
export function NextInstruction({ study }: Props): JSX.Element {
  const { cpu, source } = study.emulator;
  if (study.ended) return <section class="next quiet">There is no next instruction.</section>;
  const { text, fields } = cpu.architecture.decode(
    (at) => cpu.peek(at),
    cpu.pc,
    (at) => source.labelAt(at),
  );
  return (
    <section class="next">
      <p>
        <span class="quiet">Next</span>
        <code>{text}</code>
        <span>{cpu.explain()}</span>
      </p>
      <div class="fields">
        {fields.map(({ name, bits, meaning }, index) => (
          <div key={index} class="field" style={{ flexGrow: bits.length }}>
            <span class="quiet">{name}</span>
            <code>{bits}</code>
            <span>{meaning}</span>
          </div>
        ))}
      </div>
    </section>
  );
}

export function Memory(props: Props & { at: string; count: number }): JSX.Element {
  const { emulator } = props.study;
  const { cpu } = emulator;
  const { unitBits, addressBits, decode } = cpu.architecture;
  const start = addressOrZero(props);
  const units = [...emulator.read(start, props.count)];
  const before = useBefore(units, props);
  const { size } = decode((at) => cpu.peek(at), cpu.pc);
  return (
    <section>
      <h4>Memory</h4>
      <ol class="memory">
        {units.map((unit, offset) => {
          const address = unsigned(start + offset, addressBits);
          const next = address >= cpu.pc && address < cpu.pc + size;
          return (
            <li key={address} class={next ? "fetched" : unit === before[offset] ? undefined : "changed"}>
              <span class="quiet">{hexDigits(address, 1).slice(-4)}</span>
              <code>{hexDigits(unit, unitBits / 4)}</code>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** The student may have renamed the label. */
function addressOrZero({ study, at }: Props & { at: string }): number {
  try {
    return numberOf(at, study.emulator);
  } catch {
    return 0;
  }
}

/** High addresses are at the top, so it grows downwards, over the free words that are shown below it. */
export function Stack({ study }: Props): JSX.Element {
  const { emulator } = study;
  const { cpu, source } = emulator;
  const { convention, wordUnits, addressBits, unitBits } = cpu.architecture;
  const pointer = emulator.register(convention.stackPointer);
  const depth = Math.max(0, Math.floor(signed(study.stackBase - pointer, addressBits) / wordUnits));
  const used = Math.min(depth, STACK_WORDS);
  const returns = new Set(cpu.calls.frames().map(({ returnTo }) => returnTo));
  return (
    <section>
      <h4>Stack{depth > used && `: the last ${used} of ${depth} words`}</h4>
      <ol class="stack">
        {Array.from({ length: STACK_WORDS }, (_, row) => {
          const address = unsigned(pointer + (used - 1 - row) * wordUnits, addressBits);
          const value = readNumber(emulator, address, wordUnits);
          const free = row >= used;
          const returning = !free && returns.has(value);
          return (
            <li key={address} class={free ? "free" : returning ? "return" : undefined}>
              <b>{address === pointer && "SP →"}</b>
              <span class="quiet">{hexDigits(address, addressBits / 4)}</span>
              <code>{hexDigits(value, (wordUnits * unitBits) / 4)}</code>
              <span>
                {returning
                  ? `return to ${source.describe(value)}`
                  : free
                    ? "free"
                    : decimal(value, wordUnits * unitBits)}
              </span>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
