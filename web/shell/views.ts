import type { FunctionComponent } from "preact";
import { PlayView } from "../play/play-view.tsx";
import { withTheRest } from "../programs/later.ts";

export interface View {
  name: string;
  /** A view without one is not in the menu, and is shown with nothing around it. */
  title?: string;
  /** It is reached from another view, so that the menu stays short. */
  isUnlisted?: boolean;
  load(): Promise<FunctionComponent>;
}

/** All but the first load when they are opened. */
export const VIEWS: readonly View[] = [
  { name: "play", title: "Play", load: async () => PlayView },
  { name: "debug", title: "Debug", load: async () => (await withTheRest(import("../debug/debug-view.tsx"))).DebugView },
  { name: "tests", title: "Tests", load: async () => (await withTheRest(import("../tests/tests-view.tsx"))).TestsView },
  {
    name: "explore",
    title: "Explore",
    load: async () => (await withTheRest(import("../explore/explore-view.tsx"))).ExploreView,
  },
  {
    name: "compare",
    title: "Compare",
    load: async () => (await withTheRest(import("../compare/compare-view.tsx"))).CompareView,
  },
  {
    name: "learn",
    title: "Learn",
    load: async () => (await withTheRest(import("../learn/learn-view.tsx"))).LearnView,
  },
  {
    name: "grade",
    title: "Grade",
    isUnlisted: true,
    load: async () => (await withTheRest(import("../grade/grade-view.tsx"))).GradeView,
  },
  { name: "open", load: async () => (await withTheRest(import("../share/link-view.tsx"))).LinkView },
  { name: "embed", load: async () => (await withTheRest(import("../embed/embed-view.tsx"))).EmbedView },
];
