import { EditorView, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { CodeEditorProps } from "./props.ts";

/** One file. It is as tall as its text, up to the height of its parent if that has one. Props: see props.ts. */
export function CodeEditor({ text, onChange }: CodeEditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const report = EditorView.updateListener.of(
      (update) => update.docChanged && onChange?.(update.state.doc.toString()),
    );
    const view = new EditorView({
      doc: text,
      parent: parent.current as HTMLElement,
      extensions: [lineNumbers(), report],
    });
    return () => view.destroy();
  }, []);
  return <div class="code-editor" ref={parent} style={{ height: "100%", overflow: "auto" }} />;
}
