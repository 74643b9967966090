import "./line-by-line.css";
import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Comparison } from "../../harness/compare/comparison.ts";
import { showBytes, showCount } from "../../harness/compare/figures.ts";
import { figuresAt, readPlace, type SharedSource } from "../../harness/compare/lines.ts";
import type { Measurement, Report } from "../../harness/compare/measure.ts";
import { type FileLine, showPlace } from "../../harness/program/file-line.ts";
import { build } from "../../harness/program/job.ts";
import { type Dialect, dialectOf } from "../editor/dialect.ts";
import { scrollToRow } from "../ui/layout.ts";
import { Select } from "../ui/select.tsx";
import { ContenderName, tintOf } from "./contender.tsx";
import { highlight, MOST_LINES, useHighlighted } from "./highlight.tsx";
import { usePlace } from "./place.ts";

interface Props {
  comparison: Comparison;
  report: Report;
  source: SharedSource;
}

/** One source, and what each build made of the line that is chosen in it. */
export function LineByLine({ comparison, report: { contenders, moves }, source }: Props): JSX.Element {
  const [written, setWritten] = usePlace("line");
  const asked = readPlace(written, source.texts);
  const place = typeof asked === "string" ? source.first : asked;
  const choose = (chosen: FileLine): void => setWritten(() => showPlace(chosen));
  const files = Object.keys(source.texts);
  const chooseFile = (file: string): void =>
    choose({ file, line: contenders.flatMap(({ lines = [] }) => lines).find((each) => each.file === file)?.line ?? 1 });
  const dialects = useMemo(
    () => comparison.contenders.map(({ spec }) => build(spec.job).architecture).map((cpu) => cpu && dialectOf(cpu)),
    [comparison],
  );
  return (
    <section class="panel compare-lines" aria-label="Line by line">
      <div class="toolbar">
        <h3>Line by line</h3>
        <p class="quiet spacer">
          Choose a line to see its instructions. Its bars show its share of each program's cycles.
          {moves !== undefined && " The counts are means for one move."}
        </p>
        {files.length > 1 && (
          <Select label="File" value={place.file} choices={files.map((file) => [file, file])} onChange={chooseFile} />
        )}
      </div>
      <div class="compare-lines-body">
        <Lines text={source.texts[place.file]} place={place} contenders={contenders} onChoose={choose} />
        <div class="compare-builds" data-count={contenders.length}>
          {contenders.map((each, index) => (
            <Build key={each.name} contender={each} index={index} place={place} dialect={dialects[index]} />
          ))}
        </div>
      </div>
    </section>
  );
}

interface LinesProps {
  text: string;
  place: FileLine;
  contenders: readonly Measurement[];
  onChoose(place: FileLine): void;
}

function Lines({ text, place: { file, line: chosen }, contenders, onChoose }: LinesProps): JSX.Element {
  const first = chosen - 1 - ((chosen - 1) % MOST_LINES);
  const code = useHighlighted(text, first);
  const plain = useMemo(() => text.split("\n"), [text]);
  const shares = useMemo(() => sharesByLine(contenders, file), [contenders, file]);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scrollToRow(box.current, "[aria-selected=true]"), [file, chosen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const lines = [...shares.keys()].sort((a, b) => a - b);
    const targets: Record<string, number | undefined> = {
      ArrowUp: lines.findLast((line) => line < chosen),
      ArrowDown: lines.find((line) => line > chosen),
      Home: lines[0],
      End: lines.at(-1),
    };
    if (!Object.hasOwn(targets, event.key)) return;
    event.preventDefault();
    onChoose({ file, line: targets[event.key] ?? chosen });
  };
  return (
    <div
      class="compare-listing compare-c"
      ref={box}
      role="listbox"
      tabIndex={0}
      aria-label={`Lines of ${file}`}
      aria-activedescendant={`compare-line-${chosen}`}
      onKeyDown={onKeyDown}
    >
      <pre role="presentation">
        {code.map((content, index) => {
          const line = first + index + 1;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
            <div
              key={line}
              id={`compare-line-${line}`}
              role="option"
              aria-selected={line === chosen}
              aria-label={`${line}: ${plain[line - 1]}`}
              data-line={line}
              onClick={() => onChoose({ file, line })}
            >
              <span class="compare-shares">
                {shares.get(line)?.map((share, at) => (
                  <i key={at} style={`${tintOf(at)}; --share: ${Math.sqrt(share)}`} />
                ))}
              </span>
              {content}
            </div>
          );
        })}
      </pre>
    </div>
  );
}

/** For each line that has instructions anywhere: its share of each contender's cycles. */
function sharesByLine(contenders: readonly Measurement[], file: string): Map<number, number[]> {
  const shares = new Map<number, number[]>();
  contenders.forEach(({ lines = [], cycles: total }, index) => {
    for (const { line, cycles } of lines.filter((each) => each.file === file)) {
      const row = shares.get(line) ?? contenders.map(() => 0);
      row[index] = total > 0 ? cycles / total : 0;
      shares.set(line, row);
    }
  });
  return shares;
}

interface BuildProps {
  contender: Measurement;
  index: number;
  place: FileLine;
  dialect: Dialect | undefined;
}

function Build({ contender: { name, lines }, index, place, dialect }: BuildProps): JSX.Element {
  const figures = figuresAt(lines, place);
  const hasFile = lines?.some(({ file }) => file === place.file);
  return (
    <section class="compare-build" style={tintOf(index)} aria-label={name}>
      <header>
        <ContenderName index={index}>{name}</ContenderName>
        {figures && (
          <span>
            {showBytes(figures.codeBytes)}, <b>{showCount(figures.cycles)}</b>{" "}
            {figures.cycles === 1 ? "cycle" : "cycles"}
          </span>
        )}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work from the keyboard */}
      <div key={showPlace(place)} class="compare-listing" tabIndex={0}>
        {figures ? (
          <table>
            <thead>
              <tr>
                <th>Instruction</th>
                <th>Runs</th>
                <th>Cycles</th>
              </tr>
            </thead>
            <tbody>
              {figures.listing.map(({ address, text, count, cycles, libraryCycles }, row, all) => (
                <Fragment key={address}>
                  <tr class={row > 0 && all[row - 1].address + all[row - 1].size < address ? "apart" : undefined}>
                    <td>{dialect ? highlight(text, dialect) : text}</td>
                    <td>{showCount(count)}</td>
                    <td>{showCount(cycles - libraryCycles)}</td>
                  </tr>
                  {libraryCycles > 0 && (
                    <tr class="library">
                      <td colSpan={2}>in the library or the ROM</td>
                      <td>{showCount(libraryCycles)}</td>
                    </tr>
                  )}
                </Fragment>
              ))}
            </tbody>
          </table>
        ) : (
          <p class="quiet">
            {hasFile ? "This line has no instructions of its own." : `This build does not use ${place.file}.`}
          </p>
        )}
      </div>
    </section>
  );
}
