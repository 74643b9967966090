import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyField, historyKeymap, indentLess } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic as Squiggle, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Diagnostic } from "../../cores/asm/diagnostics.ts";
import type { Program } from "../../cores/backend.ts";
import type { Help } from "../../cores/language.ts";
import type { FileLine } from "../../harness/program/file-line.ts";
import { backendOf, mayBeC } from "../../harness/program/machines.ts";
import { Cancelled } from "../../harness/slices.ts";
import { buildInBackground } from "../machine/builder.ts";
import { definitionAt, helpAtCursor, hoverHelp } from "./assistance.ts";
import { built, fileName, lineAt, machineLanguage } from "./built.ts";
import { assemblyLanguage, cGrammar, GRAMMARS, highlighting, syntaxSlips } from "./languages.ts";
import { changesBetween } from "./line-mapping.ts";
import {
  breakpointMargin,
  breakpoints,
  currentLine,
  faultLine,
  listingMargin,
  marks,
  plainMarks,
  profile,
  profileMargin,
  profileMarks,
  programEffects,
} from "./margins.ts";
import type { CodeEditorProps } from "./props.ts";
import { tints } from "./tints.ts";

const CHECK_DELAY_MS = 300;

const fromProps = Annotation.define<true>();

/** CodeMirror, kept in step with the props of a `CodeEditor`. */
export class Editor {
  /** Of the whole program, errors first. */
  readonly problems = signal<readonly Diagnostic[]>([]);
  readonly cursor = signal<{ line: number; help?: Help }>({ line: 1 });
  readonly addressDigits = signal(4);
  private readonly view: EditorView;
  private readonly name: string;
  private readonly language = new Compartment();
  private readonly settings = new Compartment();
  private props: CodeEditorProps;
  /** What was last reported or taken over. */
  private text: string;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private checking = new AbortController();
  private closed = false;

  constructor(parent: HTMLElement, props: CodeEditorProps) {
    const { job, name, memory, text } = props;
    this.name = name;
    this.props = props;
    this.text = memory?.state?.doc ?? text;
    const extensions = this.extensions();
    const state = memory?.state
      ? EditorState.fromJSON(memory.state, { extensions }, { history: historyField })
      : EditorState.create({ doc: text, extensions });
    this.view = new EditorView({ state, parent, scrollTo: memory?.scroll });
    void this.useDialect();
    this.update(props, { job, name, text });
    this.check();
    if (memory?.focused) this.view.focus();
  }

  close(): void {
    const { view, props } = this;
    const state = view.state.toJSON({ history: historyField });
    if (props.memory) Object.assign(props.memory, { state, scroll: view.scrollSnapshot(), focused: view.hasFocus });
    this.closed = true;
    this.stopChecking();
    view.destroy();
  }

  update(props: CodeEditorProps, old = this.props): void {
    const { view } = this;
    this.props = props;
    const replaced = props.text !== this.text;
    if (replaced) {
      this.text = props.text;
      const changes = changesBetween(view.state.doc.toString(), props.text.replace(/\r\n?/g, "\n"));
      view.dispatch({ changes, annotations: fromProps.of(true) });
    }
    const differs = (read: (each: CodeEditorProps) => unknown): boolean =>
      JSON.stringify(read(props)) !== JSON.stringify(read(old));
    const effects = [];
    const layout = (each: CodeEditorProps): unknown => [
      each.listing,
      each.compiled,
      each.label,
      each.profile !== undefined,
      each.onToggleBreakpoint !== undefined,
    ];
    if (differs(layout)) effects.push(this.settings.reconfigure(this.settingsFromProps()));
    if (replaced || props.profile !== old.profile) effects.push(profile.set(profileMarks(props.profile)));
    if (String(breakpoints.lines(view.state)) !== String(props.breakpoints?.toSorted((a, b) => a - b) ?? []))
      effects.push(breakpoints.set(plainMarks(props.breakpoints ?? [])));
    for (const [markers, key] of [
      [currentLine, "currentLine"],
      [faultLine, "faultLine"],
    ] as const) {
      const line = props[key];
      if (line === old[key] && !replaced) continue;
      effects.push(markers.set(plainMarks([line])));
      // A line that has only been pushed down by typing is no reason to scroll.
      if (line !== undefined && line !== old[key] && line !== markers.lines(view.state)[0])
        effects.push(this.scrollTo(line));
    }
    if (effects.length > 0) view.dispatch({ effects });
    if (props.reveal && props.reveal !== old.reveal) this.goTo(props.reveal.line);
    if (props.job.files !== old.job.files || differs(({ job }) => [job.path, job.options])) this.checkSoon();
  }

  /** The user asked for it, so the editor takes the focus. */
  visit({ file, line, column }: FileLine & { column?: number }): void {
    if (file !== this.name) this.props.onLeave?.({ file, line });
    else {
      this.goTo(line, column);
      this.view.focus();
    }
  }

  private goTo(line: number, column?: number): void {
    const { from, to, text } = lineAt(this.view.state, line);
    const anchor = Math.min(to, from + (column ? column - 1 : Math.max(0, text.search(/\S/))));
    this.view.dispatch({ selection: { anchor }, effects: this.scrollTo(line) });
  }

  private scrollTo(line: number): ReturnType<typeof EditorView.scrollIntoView> {
    return EditorView.scrollIntoView(lineAt(this.view.state, line).from);
  }

  private extensions(): Extension {
    const goToLabel = (position: number | null): boolean => {
      const place = position === null ? undefined : definitionAt(this.view.state, position);
      if (place) this.visit(place);
      return place !== undefined;
    };
    const run = (): boolean => {
      this.props.onRun?.();
      return this.props.onRun !== undefined;
    };
    return [
      fileName.of(this.name),
      machineLanguage.of(backendOf(this.props.job.machine).language),
      built,
      marks,
      history(),
      highlightSpecialChars(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      bracketMatching(),
      highlighting,
      mayBeC(this.name) ? [] : hoverHelp,
      // With nothing selected at first, Enter after a whole mnemonic still ends the line.
      autocompletion({ selectOnOpen: false, icons: false }),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Tab", run: acceptCompletion, shift: indentLess },
        { key: "F9", run: (view) => this.toggle(view.state.selection.main.head), stopPropagation: true },
        { key: "F12", run: (view) => goToLabel(view.state.selection.main.head), preventDefault: true },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.domEventHandlers({
        mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goToLabel(view.posAtCoords(event)),
        // Dropped files are for the page to open, not to be pasted into the text.
        drop: (event) => event.dataTransfer?.types.includes("Files") ?? false,
      }),
      EditorView.scrollHandler.of(scrollWithin),
      EditorView.updateListener.of((update) => this.report(update)),
      this.settings.of(this.settingsFromProps()),
      this.language.of([]),
    ];
  }

  private settingsFromProps(): Extension {
    const { listing, compiled = false, label = `Source of ${this.name}`, profile, onToggleBreakpoint } = this.props;
    const toggle = (_: EditorView, { from }: { from: number }): boolean => this.toggle(from);
    return [
      onToggleBreakpoint ? breakpointMargin(toggle) : [],
      lineNumbers({ domEventHandlers: { click: toggle } }),
      profile ? profileMargin : [],
      listing ? listingMargin : [],
      compiled ? tints : [],
      EditorState.readOnly.of(compiled),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
  }

  private toggle(position: number): boolean {
    this.props.onToggleBreakpoint?.(this.view.state.doc.lineAt(position).number);
    return this.props.onToggleBreakpoint !== undefined;
  }

  private report({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    const { onChange, onCursor, onEdit } = this.props;
    if (docChanged) {
      this.checkSoon();
      if (!transactions.some((each) => each.annotation(fromProps))) {
        this.text = state.doc.toString();
        onChange?.(this.text);
      }
      for (const edit of transactions) if (edit.docChanged) onEdit?.(edit);
    }
    if (!docChanged && !selectionSet) return;
    const line = state.doc.lineAt(state.selection.main.head).number;
    this.cursor.value = { line, help: mayBeC(this.name) ? undefined : helpAtCursor(state) };
    onCursor?.(line);
  }

  /** A build of older text would put its marks on the wrong lines. */
  private stopChecking(): void {
    clearTimeout(this.timer);
    this.checking.abort();
  }

  private checkSoon(): void {
    this.stopChecking();
    this.timer = setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  private check(): void {
    this.stopChecking();
    this.checking = new AbortController();
    buildInBackground(this.props.job, this.checking.signal).then(
      (program) => this.show(program),
      (error) => error instanceof Cancelled || reportError(error),
    );
  }

  private show(program: Program): void {
    const { view, name } = this;
    const { state } = view;
    const parsed = state.facet(machineLanguage).grammar && name in program.sources;
    const diagnostics = [...program.diagnostics, ...(parsed ? syntaxSlips(state, name) : [])];
    const own = diagnostics.filter(({ file }) => file === name).map((each) => squiggle(state, each));
    view.dispatch(setDiagnostics(state, own), { effects: programEffects(state, program) });
    if (view.state.field(built).dialect !== state.field(built).dialect) void this.useDialect();
    this.problems.value = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
    this.addressDigits.value = (program.architecture?.addressBits ?? 0) / 4;
  }

  private async useDialect(): Promise<void> {
    const { dialect } = this.view.state.field(built);
    const { grammar } = dialect.language;
    const language = grammar
      ? await GRAMMARS[grammar]()
      : mayBeC(this.name)
        ? await cGrammar()
        : assemblyLanguage(dialect);
    if (this.closed) return;
    this.view.dispatch({ effects: this.language.reconfigure(language) });
    if (grammar) this.checkSoon();
  }
}

function squiggle(state: EditorState, { severity, line, column, length = 1, message, hint }: Diagnostic): Squiggle {
  const { from, to } = lineAt(state, line);
  const start = Math.max(from, Math.min(to, from + column - 1));
  return { severity, from: start, to: Math.min(to, start + length), message: hint ? `${message}\n${hint}` : message };
}

/** Unless the user is typing here, only the editor scrolls: stepping must not drag the page away from the buttons. */
function scrollWithin(view: EditorView, { head }: { head: number }): boolean {
  const { scrollDOM, state } = view;
  // A new line after a long one would otherwise leave the labels out of sight.
  if (state.sliceDoc(state.doc.lineAt(head).from, head).trim() === "") scrollDOM.scrollLeft = 0;
  if (view.hasFocus && state.selection.main.head === head) return false;
  const { top, bottom, height } = view.lineBlockAt(head);
  const inSight =
    top - height >= scrollDOM.scrollTop && bottom + 2 * height <= scrollDOM.scrollTop + scrollDOM.clientHeight;
  if (!inSight) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
  return true;
}
