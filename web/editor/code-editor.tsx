import { plural } from "../../cores/support/numerals.ts";
import "./code-editor.css";
import "./syntax.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { Prose } from "../ui/prose.tsx";
import { Editor } from "./editor.ts";
import type { CodeEditorProps } from "./props.ts";

const TYPING_ADVICE = "Ctrl+Space completes a name. Esc, then Tab, leaves the editor.";
const COMPILED_ADVICE = "Read-only. Change and build it with your own tools.";

/** One file. It is as tall as its text, or fills its parent if that has a height. Props: see props.ts. */
export function CodeEditor(props: CodeEditorProps): JSX.Element {
  const { job, name, memory } = props;
  const parent = useRef<HTMLDivElement>(null);
  const live = useRef<Editor>(undefined);
  const [editor, setEditor] = useState<Editor>();
  useLayoutEffect(() => {
    const created = new Editor(parent.current as HTMLElement, props);
    live.current = created;
    setEditor(created);
    return () => created.close();
  }, [job.machine, name, memory]);
  useLayoutEffect(() => live.current?.update(props), [props]);
  return (
    <div class="code-editor" data-address-digits={editor?.addressDigits.value}>
      <div class="code-text" ref={parent} />
      <div class="code-status">
        {editor && <Status editor={editor} name={name} advice={props.compiled ? COMPILED_ADVICE : TYPING_ADVICE} />}
      </div>
    </div>
  );
}

/** Under the text: the problem on the cursor's line, or else the first error, or else help on what is at the cursor. */
function Status({ editor, name, advice }: { editor: Editor; name: string; advice: string }): JSX.Element {
  const [problems, { line, help }] = [editor.problems.value, editor.cursor.value];
  const here = problems.findIndex((each) => each.file === name && each.line === line);
  const shown = problems[here] ?? (problems[0]?.severity === "error" || !help ? problems[0] : undefined);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  return (
    <>
      {shown ? (
        <p class={`code-problem code-${shown.severity}`} role="status">
          <span>
            {shown.file === name ? "Line " : `${shown.file}:`}
            {shown.line}: <Prose text={shown.message} />
          </span>
          <span class="quiet">
            <Prose text={shown.hint} />
          </span>
        </p>
      ) : (
        <p>
          <code class="clipped">{help?.forms.join("  ·  ")}</code>
          <span class="quiet">
            <Prose text={help?.summary ?? advice} />
          </span>
        </p>
      )}
      {problems.length > 0 && (
        <Button
          label={errors > 0 ? plural(errors, "error") : plural(problems.length, "warning")}
          class={errors > 0 ? "bad" : undefined}
          title="Go to the next problem"
          onClick={() => editor.visit(problems[(here + 1) % problems.length])}
        />
      )}
    </>
  );
}
