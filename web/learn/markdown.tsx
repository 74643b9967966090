import MarkdownIt from "markdown-it";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

// With HTML off, a lesson's text stays text. An image would make the page fetch from wherever its author liked.
const renderer = new MarkdownIt({ html: false }).disable("image");
renderer.core.ruler.push("below the page's headings", ({ tokens }) => {
  for (const token of tokens) if (token.type.startsWith("heading_")) token.tag = "h3";
});

export function Markdown({ text, inline }: { text: string; inline?: boolean }): JSX.Element {
  const html = useMemo(
    () => ({ __html: inline ? renderer.renderInline(text) : renderer.render(text) }),
    [text, inline],
  );
  return inline ? <span dangerouslySetInnerHTML={html} /> : <div class="prose rows" dangerouslySetInnerHTML={html} />;
}
