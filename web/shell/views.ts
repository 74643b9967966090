import type { FunctionComponent } from "preact";
import { PlayView } from "../play/play-view.tsx";
import { loadAllShipped } from "../programs/shipped.ts";

export interface View {
  name: string;
  /** A view without one is not in the menu, and is shown with nothing around it. */
  title?: string;
  load(): Promise<FunctionComponent>;
}

async function withAllShipped<Module>(loading: Promise<Module>): Promise<Module> {
  return (await Promise.all([loading, loadAllShipped()]))[0];
}

/** All but the first load when they are opened. */
export const VIEWS: readonly View[] = [
  { name: "play", title: "Play", load: async () => PlayView },
  { name: "debug", title: "Debug", load: async () => (await import("../debug/debug-view.tsx")).DebugView },
  { name: "tests", title: "Tests", load: async () => (await import("../tests/tests-view.tsx")).TestsView },
  {
    name: "compare",
    title: "Compare",
    load: async () => (await withAllShipped(import("../compare/compare-view.tsx"))).CompareView,
  },
  {
    name: "learn",
    title: "Learn",
    load: async () => (await withAllShipped(import("../learn/learn-view.tsx"))).LearnView,
  },
  { name: "open", load: async () => (await import("../share/link-view.tsx")).LinkView },
  { name: "embed", load: async () => (await import("../embed/embed-view.tsx")).EmbedView },
];
