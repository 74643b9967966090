import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { hex } from "../../cores/support/numerals.ts";
import type { Location } from "../../harness/debug/past.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { registerNamed } from "../../harness/emulator/names.ts";
import { formatsOffered, formatValue, parseDouble, parseValue } from "../panels/formats.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { type Fact, Facts } from "../ui/facts.tsx";
import { Answer } from "./answer.tsx";
import { type PanelProps, Prompt } from "./parts.tsx";
import type { Question } from "./questions.ts";

type CardProps = PanelProps & { question: Question };

const MARGIN_PX = 8;
const NUDGES: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Beside whatever was clicked: what it holds, a way to change it, and who wrote it. */
export function QuestionCard(props: PanelProps): JSX.Element | null {
  const question = props.workspace.questions.open.value;
  return question ? <Card {...props} question={question} /> : null;
}

function Card(props: CardProps): JSX.Element {
  const { workspace, live, question } = props;
  const { location, anchor } = question;
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!card.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = card.current;
    const below = anchor.bottom + height + MARGIN_PX < innerHeight;
    style.left = `${Math.max(MARGIN_PX, Math.min(anchor.left, innerWidth - width - MARGIN_PX))}px`;
    style.top = `${Math.max(MARGIN_PX, below ? anchor.bottom + 4 : anchor.top - height - 4)}px`;
  }, [question]);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    // On a touch screen the focus would bring up a keyboard over the answer.
    const field = matchMedia("(pointer: fine)").matches && card.current?.querySelector("input");
    (field || card.current)?.focus({ preventScroll: true });
    return () => opener?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    const dismiss = ({ target }: Event): unknown => card.current?.contains(target as Node) || live.stop();
    addEventListener("pointerdown", dismiss);
    return () => removeEventListener("pointerdown", dismiss);
  }, [live]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") live.stop();
    if (!("x" in location) || !Object.hasOwn(NUDGES, event.key)) return;
    event.preventDefault();
    const { width, height } = live.emulator.machine.display;
    const [right, down] = NUDGES[event.key].map((each) => each * (event.shiftKey ? 1 : 8));
    workspace.questions.ask(
      { x: (location.x + right + width) % width, y: (location.y + down + height) % height },
      anchor,
    );
  };
  const pixel = "x" in location;
  return (
    <div
      ref={card}
      class="panel dbg-card rows"
      role="dialog"
      aria-label={pixel ? "Who drew this?" : "Who wrote this?"}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      {pixel ? <PixelFacts {...props} /> : <ValueFacts key={location} {...props} location={location} />}
      <Answer {...props} />
      <div class="dbg-close">
        <IconButton shape="close" label="Close" onClick={() => live.stop()} />
      </div>
    </div>
  );
}

function PixelFacts({ workspace, question }: CardProps): JSX.Element {
  const { facts = {}, memory = [] } = question.origin ?? {};
  return (
    <>
      <h2>
        Who drew this? <span class="quiet">Arrow keys choose another pixel</span>
      </h2>
      <Facts class="dbg-facts" facts={Object.entries(facts)} />
      {memory.map(({ name, address, size }) => (
        <p key={name} class="dbg-behind">
          <span class="quiet">{name}</span>
          <Button
            label={hex(address, 4)}
            class="dbg-link"
            title="Show it in memory"
            onClick={() => workspace.showMemory(address)}
          />
          <Button
            label="Who wrote it?"
            class="dbg-link"
            onClick={() => workspace.questions.ask({ address, size }, question.anchor)}
          />
        </p>
      ))}
    </>
  );
}

interface Holder {
  title: string;
  note: string;
  bits: number;
  float?: boolean;
  /** As a watch writes it. */
  expression: string;
  write(value: number): void;
  /** Only a register that can hold a double has it. */
  writeDouble?(words: [number, number]): void;
}

function holderOf(location: Exclude<Location, { x: number }>, emulator: Emulator): Holder {
  const { architecture } = emulator.cpu;
  if ("register" in location) {
    const { name, label, bits, purpose, float, doubleWith } = registerNamed(architecture, location.register);
    const expression = Object.hasOwn(emulator.program.symbols, label) ? `$${name}` : label;
    return {
      title: label,
      note: purpose,
      bits,
      float,
      expression,
      write: (value) => emulator.setRegister(name, value),
      ...(doubleWith !== undefined && {
        // Setting the low word may mark the register as holding a float, so the high word comes second.
        writeDouble: ([low, high]) => {
          emulator.setRegister(name, low);
          emulator.setRegister(doubleWith, high);
        },
      }),
    };
  }
  const { unitBits, wordUnits } = architecture;
  const { size = wordUnits } = location;
  const address = emulator.addressOf(location.address);
  const name = emulator.source.describe(address);
  return {
    title: name,
    note: name.startsWith("0x") ? "" : hex(address, 4),
    bits: size * unitBits,
    expression: `${size < wordUnits ? "byte" : ""}[${name}]`,
    write: (value) =>
      emulator.write(
        address,
        Array.from({ length: size }, (_, unit) => value >>> (unit * unitBits)),
      ),
  };
}

function ValueFacts({
  workspace,
  live,
  question,
  location,
}: CardProps & { location: Exclude<Location, { x: number }> }): JSX.Element {
  const { emulator } = live;
  const { title, note, bits, float, expression, write, writeDouble } = holderOf(location, emulator);
  const { value = 0, double } = question;
  const facts = formatsOffered(bits === 32).map(
    (format): Fact => [format, `${format === "hex" ? "0x" : ""}${formatValue(value, bits, format)}`],
  );
  const change = (text: string): void => {
    // Registers in the expression must be read at the present, and not wherever the search has got to.
    if (live.searching) live.stop();
    const typed = parseValue(float && /^-?\d+$/.test(text) ? `${text}.0` : text, bits, emulator);
    live.edit(() => write(typed));
  };
  const changeDouble = (text: string): void => {
    const words = parseDouble(text);
    live.edit(() => writeDouble?.(words));
  };
  const examples = float
    ? "New float: 1.5, or its bits: 0x3fc00000"
    : `New value: 42, 0x2a, 'a'${bits === 32 ? ", 1.5" : ""}`;
  const then = (action: () => void) => () => {
    live.stop();
    action();
  };
  const watchpoint = "register" in location ? { change: expression } : { write: title, size: location.size };
  return (
    <>
      <h2>
        {title} <span class="quiet">{note}</span>
      </h2>
      <Facts class="dbg-facts" facts={double === undefined ? facts : [...facts, ["double", String(double)]]} />
      <Prompt label="New value" placeholder={examples} onEnter={change} />
      {writeDouble && <Prompt label="New double" placeholder="New double: 0.1, 2e100" onEnter={changeDouble} />}
      <div class="toolbar">
        <Button label="Watch" onClick={then(() => workspace.watch(expression))} />
        <Button
          label={`Stop on ${"register" in location ? "change" : "write"}`}
          onClick={then(() => workspace.setBreakpoints([...workspace.breakpoints.value, watchpoint]))}
        />
        {!float && bits === emulator.cpu.architecture.addressBits && (
          <Button
            label="Follow"
            title="Show the memory that it points to"
            onClick={then(() => workspace.showMemory(value))}
          />
        )}
      </div>
    </>
  );
}
