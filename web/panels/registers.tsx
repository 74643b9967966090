import type { JSX } from "preact";
import type { RegisterInfo } from "../../cores/architecture.ts";
import { doubleText } from "../../cores/mars/java/print.ts";
import { useChangeMarker } from "./changes.ts";
import { type Format, formatDecimal, formatValue, widthOf } from "./formats.ts";
import { Item, type ReadoutProps } from "./readout.tsx";

interface Props extends ReadoutProps {
  registers: readonly RegisterInfo[];
  /** For values other than the machine's present ones, such as those at a pipeline's cycle. */
  read?(name: string): number;
  format?: Format;
  /** One to a line, each with what its value means. Otherwise they are packed into columns. */
  explained?: boolean;
  onPick?(name: string, anchor: DOMRect): void;
  /** A click on a flag asks for this new value of its register. */
  onSet?(name: string, value: number): void;
}

const FLOAT_BOX = 0xffffffff;

export function Registers(props: Props): JSX.Element {
  const { emulator, registers, format = "hex", explained, onPick, onSet } = props;
  const { read = (name) => emulator.register(name) } = props;
  const changed = useChangeMarker(props.version);
  const { convention, programCounter } = emulator.cpu.architecture;
  const formatOf = ({ float, name }: RegisterInfo): Format =>
    float && format === "hex" ? "float" : name === programCounter && format !== "binary" ? "hex" : format;
  const textOf = (register: RegisterInfo): string => {
    const { name, bits, boxed, doubleWith } = register;
    const high = boxed && doubleWith && formatOf(register) === "float" ? read(doubleWith) : FLOAT_BOX;
    if (high === FLOAT_BOX) return formatValue(read(name), bits, formatOf(register));
    return doubleText(new Float64Array(Uint32Array.of(read(name), high).buffer)[0]);
  };
  const meaningOf = ({ name, bits, flags, float }: RegisterInfo, value: number): string => {
    if (flags || float || name === convention.stackPointer) return "";
    if (name !== programCounter && name !== convention.returnRegister) return formatDecimal(value, bits);
    return emulator.source.describe(value).replace(/^0x.*/, "");
  };

  const show = (register: RegisterInfo): JSX.Element => {
    const { name, label, bits, purpose, boxed } = register;
    const text = textOf(register);
    const value = read(name);
    return (
      <Item
        key={name}
        class="readout-register"
        title={`${purpose}. In decimal, ${formatDecimal(value, bits)}`}
        onPick={onPick && ((anchor) => onPick(name, anchor))}
      >
        <span class="quiet">{label}</span>{" "}
        <span class={changed(name, boxed ? text : value) ?? (value === 0 && Number(text) === 0 ? "zero" : undefined)}>
          {text}
        </span>
        {explained && <span class="quiet">{meaningOf(register, value)}</span>}
      </Item>
    );
  };
  const showFlags = ({ name, label, flags = {} }: RegisterInfo): JSX.Element => (
    <fieldset key={name} class="readout-flags" aria-label={`Flags of ${label}`}>
      {Object.entries(flags)
        .reverse()
        .map(([bit, flag]) => {
          const mask = 1 << Number(bit);
          const set = (read(name) & mask) !== 0;
          return (
            <Item
              key={bit}
              class={`${set ? "set" : "clear"} ${changed(`${name} ${bit}`, set) ?? ""}`}
              title={`Bit ${bit} of ${label} is ${Number(set)}`}
              pressed={set}
              onPick={onSet && (() => onSet(name, read(name) ^ mask))}
            >
              {flag}
              {explained && <b>{Number(set)}</b>}
            </Item>
          );
        })}
    </fieldset>
  );

  const labelWidth = Math.max(3, ...registers.map(({ label }) => label.length));
  const valueWidth = Math.max(
    0,
    ...registers.map((each) => Math.max(widthOf(each.bits, formatOf(each)), textOf(each).length)),
  );
  return (
    <div class={`readout${explained ? " explained" : ""}`} style={{ "--label": labelWidth, "--value": valueWidth }}>
      <div class="readout-registers">{registers.map(show)}</div>
      {registers.filter(({ flags }) => flags).map(showFlags)}
    </div>
  );
}
