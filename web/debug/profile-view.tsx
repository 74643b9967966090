import type { ComponentChildren, JSX } from "preact";
import type { FileLine } from "../../harness/program/file-line.ts";
import { formatTime } from "../panels/formats.ts";
import { LineLink, type PanelProps, Scroller, useChanges } from "./parts.tsx";

const SHOWN = 40;

export function ProfileView({ workspace, live }: PanelProps): JSX.Element | null {
  useChanges(live);
  const { emulator, debug } = live;
  if (!debug.profile) return null;
  const { from, to, waitCycles } = debug.profile;
  const row = (key: string, name: ComponentChildren, times: number, cycles: number): JSX.Element => {
    const share = `${((100 * cycles) / (to - from - waitCycles || 1)).toFixed(1)}%`;
    return (
      <tr key={key} style={{ "--share": share }}>
        <td>{name}</td>
        <td>{times.toLocaleString("en")}</td>
        <td>{cycles.toLocaleString("en")}</td>
        <td>{share}</td>
      </tr>
    );
  };
  const head = (first: string, second: string): JSX.Element => (
    <tr>
      {[first, second, "Cycles", "Share"].map((title) => (
        <th key={title}>{title}</th>
      ))}
    </tr>
  );
  const link = (text: string, line: FileLine | undefined): ComponentChildren =>
    line ? <LineLink workspace={workspace} place={line} title={text} text={text} /> : text;
  return (
    <>
      <Scroller>
        <table class="dbg-profile-table">
          <tbody>
            {head("Routine", "Calls")}
            {debug.profile
              .routines()
              .slice(0, SHOWN)
              .map(({ name, address, calls, cycles }) =>
                row(
                  name,
                  link(name, address === undefined ? undefined : emulator.source.lineAt(address)),
                  calls,
                  cycles,
                ),
              )}
            {head("Line", "Runs")}
            {debug.profile
              .lines()
              .slice(0, SHOWN)
              .map((cost) => {
                const { file, line, text } = emulator.source.line(cost.file, cost.line);
                return row(`${line} ${file}`, link(`${line} ${text.trim()}`, cost), cost.count, cost.cycles);
              })}
          </tbody>
        </table>
      </Scroller>
      <footer class="dbg-legend">
        From {formatTime(from, emulator)} to {formatTime(to, emulator)}
        {waitCycles > 0 && `, without ${((100 * waitCycles) / (to - from)).toFixed(1)}% spent waiting`}
      </footer>
    </>
  );
}
