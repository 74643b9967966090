import type { JSX } from "preact";
import { instructionAt } from "../../harness/emulator/decode.ts";
import { formatTime } from "../panels/formats.ts";
import { Button } from "../ui/button.tsx";
import { CodeLink, LineLink, type PanelProps } from "./parts.tsx";
import type { Question } from "./questions.ts";

const SHOWN_CALLERS = 4;

/** Who wrote it or drew it, and a way to that moment. */
export function Answer({
  workspace,
  live,
  question: { location, origin, answer },
}: PanelProps & { question: Question }): JSX.Element {
  const { emulator } = live;
  const verb = "x" in location ? "drawn" : "register" in location ? "changed" : "written";
  const cause = answer?.cause;
  if (!cause) {
    return (
      <p class="dbg-answer quiet" role="status">
        {!answer
          ? "Searching the past…"
          : "x" in location
            ? origin?.colour
              ? "The program has not changed this pixel since the start."
              : "No instruction is known to have drawn it."
            : `It has not been ${verb} since the start.`}
      </p>
    );
  }
  const { address, cycle, lines: [line, ...callers] = [] } = cause;
  const { source, machine } = emulator;
  const code =
    address === undefined
      ? line && source.line(line.file, line.line).text
      : (source.lineAt(address)?.text ?? instructionAt(emulator, address).text);
  const goThere = (): void => {
    live.travel((moves) => moves.seek(cycle));
    if (line) workspace.showLine(line);
  };
  return (
    <div class="dbg-answer" role="status">
      <p>
        Last {verb} at {formatTime(cycle, emulator)}
        {machine.cpu && ` (cycle ${cycle.toLocaleString("en")})`}
        {(machine.cpu || line) && " by "}
        {address !== undefined && <CodeLink workspace={workspace} live={live} address={address} />}
        {line && <LineLink workspace={workspace} place={line} />}
        {machine.cpu && address === undefined && "a key, an edit or the test"}
      </p>
      {code && <code class="clipped">{code.trim()}</code>}
      {callers.slice(0, SHOWN_CALLERS).map((caller, level) => (
        <p key={level} class="quiet">
          called from <LineLink workspace={workspace} place={caller} />
        </p>
      ))}
      <Button label="Go to that moment" class="primary" onClick={goThere} />
    </div>
  );
}
