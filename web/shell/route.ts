import { signal } from "@preact/signals";

export interface Route {
  view: string;
  params: URLSearchParams;
}

function parse(): Route {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) as string[];
  return { view: view || "play", params: new URLSearchParams(query) };
}

/** `#/view?params`: in the fragment, so that it works from static files under any path. */
export const route = signal(parse());
addEventListener("hashchange", () => {
  route.value = parse();
});

export function linkTo(view: string, params: Readonly<Record<string, string>> = {}): string {
  const query = new URLSearchParams(params).toString();
  return `#/${view}${query ? `?${query}` : ""}`;
}
