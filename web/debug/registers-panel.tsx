import type { JSX } from "preact";
import type { RegisterInfo } from "../../cores/architecture.ts";
import { FORMATS, type Format, formatValue, widthOf } from "./formats.ts";
import { FormatSelect, Panel, type PanelProps, Scroller, useChanges } from "./parts.tsx";

export function RegistersPanel({ workspace: { format }, session }: PanelProps): JSX.Element {
  const changed = useChanges(session);
  const { cpu } = session.emulator;
  const { registers } = cpu.architecture;
  const groups = [...new Set(registers.flatMap(({ group }) => group ?? []))];
  const floats = registers.findIndex(({ float }) => float);
  const formatOf = ({ float, name }: RegisterInfo): Format =>
    float && format.value === "hex" ? "float" : name === "pc" && format.value !== "binary" ? "hex" : format.value;

  const show = (register: RegisterInfo): JSX.Element => {
    const { name, label, bits, purpose } = register;
    const value = cpu.register(name);
    return (
      <button
        key={name}
        type="button"
        class="dbg-register"
        title={purpose}
        onClick={({ currentTarget }) => session.ask({ register: name }, currentTarget.getBoundingClientRect())}
      >
        <span class="quiet">{label}</span>{" "}
        <span class={changed(name, value) ?? (value === 0 ? "zero" : undefined)}>
          {formatValue(value, bits, formatOf(register))}
        </span>
      </button>
    );
  };
  const showFlags = ({ name, label, flags = {} }: RegisterInfo): JSX.Element => (
    <fieldset key={name} class="dbg-flags" aria-label={`Flags of ${label}`}>
      {Object.entries(flags)
        .reverse()
        .map(([bit, flag]) => {
          const mask = 1 << Number(bit);
          const set = (cpu.register(name) & mask) !== 0;
          return (
            <button
              key={bit}
              type="button"
              class={changed(`${name} ${bit}`, set)}
              aria-pressed={set}
              title={`Bit ${bit} of ${label}`}
              onClick={() => session.edit((emulator) => emulator.setRegister(name, emulator.register(name) ^ mask))}
            >
              {flag}
            </button>
          );
        })}
    </fieldset>
  );

  return (
    <Panel
      area="registers"
      title="Registers"
      tools={
        <FormatSelect
          label="Format of registers"
          formats={FORMATS.filter((each) => each !== "float" || floats >= 0)}
          value={format.value}
          onChange={(chosen) => (format.value = chosen)}
        />
      }
    >
      <Scroller>
        {groups.map((group) => {
          const members = registers.filter((each) => each.group === group);
          const labelWidth = Math.max(5, ...members.map(({ label }) => label.length));
          const width = labelWidth + Math.max(...members.map((each) => widthOf(each.bits, formatOf(each))));
          // Few programs use a floating-point unit, or what is listed after it.
          const open = floats < 0 || registers.indexOf(members[0]) < floats;
          return (
            <details key={group} open={open}>
              <summary>{group}</summary>
              <div
                class="dbg-register-list"
                style={{ columnWidth: `${Math.max(13, width + 1)}ch`, "--label": `${labelWidth}ch` }}
              >
                {members.map(show)}
              </div>
              {members.filter(({ flags }) => flags).map(showFlags)}
            </details>
          );
        })}
      </Scroller>
    </Panel>
  );
}
