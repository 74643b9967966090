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
/** What `location.hash` is, unless a move to another address is on its way. */
let settledHash = location.hash;
addEventListener("hashchange", () => {
  settledHash = location.hash;
  route.value = parse();
});

/** The route's parameters, with what `notePlace` has changed in them. */
export function placeNow(): URLSearchParams {
  return parse().params;
}

/** Writes where the user is into the address, for a reload or a link. `route` stays. Empty text is left out. */
export function notePlace(changes: Readonly<Record<string, string>>): void {
  if (location.hash !== settledHash) return;
  const params = Object.entries({ ...Object.fromEntries(placeNow()), ...changes }).filter(([, text]) => text !== "");
  history.replaceState(null, "", linkTo(route.peek().view, Object.fromEntries(params)));
  settledHash = location.hash;
}

export function linkTo(view: string, params: Readonly<Record<string, string>> = {}): string {
  const query = new URLSearchParams(params).toString();
  return `#/${view}${query ? `?${query}` : ""}`;
}
