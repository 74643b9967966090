import type { JSX } from "preact";
import { Registers } from "../panels/registers.tsx";
import { FormatSelect, Panel, type PanelProps, Scroller } from "./parts.tsx";

export function RegistersPanel({ workspace, live }: PanelProps): JSX.Element {
  const { format } = workspace;
  const { emulator } = live;
  const { registers } = emulator.cpu.architecture;
  const groups = [...new Set(registers.flatMap(({ group }) => group ?? []))];
  const floats = registers.findIndex(({ float }) => float);
  return (
    <Panel
      area="registers"
      title="Registers"
      tools={<FormatSelect label="Format of registers" format={format} offersFloat={floats >= 0} />}
    >
      <Scroller>
        {groups.map((group) => {
          const members = registers.filter((each) => each.group === group);
          // Few programs use a floating-point unit, or what is listed after it.
          const open = floats < 0 || registers.indexOf(members[0]) < floats;
          return (
            <details key={group} open={open}>
              <summary>{group}</summary>
              <Registers
                emulator={emulator}
                version={live.version.value}
                registers={members}
                format={format.value}
                onPick={(register, anchor) => workspace.questions.ask({ register }, anchor)}
                onSet={(name, value) => live.edit((each) => each.setRegister(name, value))}
              />
            </details>
          );
        })}
      </Scroller>
    </Panel>
  );
}
