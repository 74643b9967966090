import "./mismatch.css";
import type { ComponentChildren, JSX } from "preact";
import { baseName } from "../../cores/support/files.ts";
import type { Frame } from "../../harness/emulator/emulator.ts";
import type { Failure, Mismatch } from "../../harness/scenario/results.ts";
import { Prose } from "../ui/prose.tsx";
import { FrameCanvas } from "./frame-canvas.tsx";

/** Why a scenario failed. The children show the lines of the program that are to blame. */
export function FailureView({ failure, children }: { failure: Failure; children: ComponentChildren }): JSX.Element {
  const { mismatches, hints, file, line, context } = failure;
  return (
    <>
      {mismatches.map((mismatch) => (
        <MismatchView key={mismatch} mismatch={mismatch} />
      ))}
      {children}
      {hints?.map((hint) => (
        <p key={hint}>
          Hint: <Prose text={hint} />
        </p>
      ))}
      <p class="quiet">{[`${baseName(file)}, line ${line}`, ...context].join(", ")}</p>
    </>
  );
}

/** Expected beside actual, with the cells that differ marked. */
function MismatchView({ mismatch }: { mismatch: Mismatch }): JSX.Element {
  const { message, expected, actual, difference, pictures } = mismatch;
  const frames = { Expected: pictures?.expected, Actual: pictures?.actual, Difference: pictures?.difference };
  return (
    <div class="mismatch">
      <p>
        <Prose text={message} />
      </p>
      <div class="sides">
        {Object.entries({ Expected: expected, Actual: actual }).map(
          ([caption, text]) =>
            text !== undefined && (
              <figure key={caption}>
                <figcaption class="quiet">{caption}</figcaption>
                <pre class="wrapped">{difference === undefined ? text : marked(text, difference)}</pre>
              </figure>
            ),
        )}
        {Object.entries(frames).map(
          ([caption, frame]) => frame && <Picture key={caption} frame={frame} caption={caption} />,
        )}
      </div>
    </div>
  );
}

/** `difference` has an x for each character that is wrong. */
function marked(text: string, difference: string): (JSX.Element | string)[] {
  const marks = difference.split("\n");
  return text
    .split("\n")
    .flatMap((line, row) => [
      ...Array.from(line, (character, column) =>
        marks[row]?.[column] === "x" ? <mark key={`${row} ${column}`}>{character}</mark> : character,
      ),
      "\n",
    ]);
}

export function Picture({ frame, caption }: { frame: Frame; caption: string }): JSX.Element {
  return (
    <figure class="still">
      <figcaption class="quiet">{caption}</figcaption>
      <FrameCanvas frame={frame} />
    </figure>
  );
}
