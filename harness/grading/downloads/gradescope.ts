import { parseDocument } from "yaml";
import { ifPossible } from "../../if-possible.ts";
import { type Layout, partsOf, textIn, type Who } from "./claim.ts";

const METADATA = "submission_metadata.yml";

export const gradescope: Layout = (listing) => {
  const metadata = listing.find(({ name }) => name === METADATA);
  if (!metadata) return () => undefined;
  const submitters = submittersIn(textIn(metadata.tree));
  return (listed) => {
    if (listed === metadata) return [];
    if (listed.tree.kind !== "folder") return undefined;
    const team = submitters(listed.name);
    if (team.length === 0) return [{ student: listed.name, note: `not in ${METADATA}`, parts: partsOf(listed, "") }];
    const note = team.length > 1 ? `in a group of ${team.length}` : undefined;
    return team.map((who) => ({ ...who, note, parts: partsOf(listed, "") }));
  };
};

function submittersIn(text: string): (folder: string) => Who[] {
  // Every value is read as text, so that a student number keeps its zeros.
  const data: Record<string, Record<string, unknown> | undefined> | undefined = ifPossible(() =>
    parseDocument(text, { schema: "failsafe", uniqueKeys: false }).toJS({ maxAliasCount: -1 }),
  );
  const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);
  return (folder) => {
    const team = data?.[folder]?.[":submitters"];
    return (Array.isArray(team) ? team : []).map((each) => ({
      student: textOf(each?.[":name"])?.normalize() ?? folder,
      id: textOf(each?.[":sid"]),
      login: textOf(each?.[":email"]),
    }));
  };
}
