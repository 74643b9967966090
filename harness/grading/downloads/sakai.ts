import { type Tree, treeOf, visibleIn } from "../tree.ts";
import type { Claim, Layout, Listed } from "./claim.ts";

const LOGIN = /\((?<id>[^()]+)\)$/;
const FLAT = /^(?<student>.+?\((?!s\))[^()]+\))_(?:(?<folder>[^_]*[^_\d][^_]*)_(?!submissionText))?(?<file>.+)$/s;
const OWN_FILES = /(^|_)(timestamp\.txt|comments\.txt|feedbackText\.html)$/;
/** The names of a student's two folders are translated. */
const TEACHERS =
  /feedback|retroalim|retorno|coment|comment|correc|r[ée]troaction|rückmeld|terugkopp|återkopp|反馈|回饋|フィードバック|피드백/i;
const STUDENTS = /submi|env[ií]|entreg|tramesa|remis|soumis|abgabe|einreich|inzend|inlämn|提交|提出|제출/i;

export const sakai: Layout = (listing) => {
  const inside = (tree: Tree): [string, Tree][] => (tree.kind === "folder" ? visibleIn(tree) : []);
  const hasSheet = listing.some(({ name }) => isSheet(name));
  const isMarked = ({ name, tree }: Listed): boolean => {
    if (tree.kind !== "folder") return FLAT.test(name) && /\)_(timestamp\.txt$|.+ attachment\(s\)_)/i.test(name);
    if (!LOGIN.test(name) && !hasSheet) return false;
    if (LOGIN.test(name) && hasSheet) return true;
    return inside(tree).some(([inner]) => inner === "timestamp.txt" || inner.includes("(s)"));
  };
  if (!listing.some(isMarked)) return () => undefined;

  return ({ name, tree }) => {
    if (isSheet(name)) return [];
    if (tree.kind === "folder") return [claimOf(name, name, inside(tree))];
    const fields = FLAT.exec(name)?.groups;
    if (!fields || tree.kind !== "file") return undefined;
    const { student, folder, file } = fields;
    const [[inner, wrapped]] = treeOf([[folder ? `${folder}/${file}` : file, tree]]).list();
    return [claimOf(student, name, [[inner, Object.assign(wrapped, { place: (tree as Tree).place })]])];
  };
};

function isSheet(name: string): boolean {
  return /^grades\.(csv|xlsx?)$/.test(name);
}

function claimOf(student: string, listed: string, inside: readonly [string, Tree][]): Claim {
  const folders = inside.filter(([name, { kind }]) => kind === "folder" && !TEACHERS.test(name));
  const surely = folders.filter(([name]) => STUDENTS.test(name));
  const work = surely.length > 0 ? surely : folders;
  const files = inside.filter(([name, { kind }]) => kind === "file" && !OWN_FILES.test(name));
  return {
    student,
    id: LOGIN.exec(student)?.groups?.id,
    parts: [
      ...work.map(([, tree]) => ({ tree, name: "", listed })),
      ...files.map(([name, tree]) => ({ tree, name, listed })),
    ],
    doubt:
      work.length > 1
        ? `it is not clear which of the folders ${work.map(([name]) => name).join(" and ")} is the student's; remove the teacher's`
        : undefined,
  };
}
