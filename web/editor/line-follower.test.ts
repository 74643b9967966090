import { deleteCharBackward, history, moveLineUp, undo } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { LineFollower } from "./line-follower.ts";

/** Lines 2 and 4 are alike. */
function editing(line) {
  const follower = new LineFollower();
  const editor = {
    state: EditorState.create({ doc: "one\nnop\nthree\nnop\nfive", extensions: history() }),
    marks: [{ line, condition: "kept" }],
    dispatch(edit) {
      editor.marks = Array.from(follower.follow(editor.marks, edit), ([mark, line]) => ({ ...mark, line }));
      editor.state = edit.state;
    },
    change: (spec) => editor.dispatch(editor.state.update(spec)),
  };
  return editor;
}

test.each([
  ["with the line end after it", { from: 14, to: 18 }],
  ["with the line end before it", { from: 13, to: 17 }],
  ["with its twin", { from: 4, to: 18 }],
  ["with everything", { from: 0, to: 22 }],
])("a line that is deleted %s loses its mark, and Undo brings it back", (_, changes) => {
  const editor = editing(4);
  editor.change({ changes });
  expect(editor.marks).toEqual([]);
  undo(editor);
  expect(editor.marks).toEqual([{ line: 4, condition: "kept" }]);
});

test("so does Undo after Backspace has eaten the line", () => {
  const editor = editing(4);
  editor.change({ selection: { anchor: 17 } });
  for (let press = 0; press < 4; press++) deleteCharBackward(editor);
  expect(editor.marks).toEqual([]);
  undo(editor);
  expect(editor.marks).toEqual([{ line: 4, condition: "kept" }]);
});

test("a mark goes with lines that are cut and pasted, or moved", () => {
  const editor = editing(4);
  editor.change({ changes: { from: 4, to: 18 } });
  editor.change({ changes: { from: 0, insert: "nop\nthree\nnop\n" } });
  expect(editor.marks).toMatchObject([{ line: 3 }]);
  editor.change({ selection: { anchor: 14 } });
  moveLineUp(editor);
  expect([editor.state.doc.line(4).text, editor.marks[0].line]).toEqual(["nop", 4]);
});
