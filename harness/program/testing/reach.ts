/** Programs that print 42 if, and only if, they get a file. Every command and view must agree on which do. */
const PRINTS = "li $a0, 42\nli $v0, 1\nsyscall\n";

const including = (name) => `.include "${name}"\n`;

/** `spelling` is the data directive that holds the file's name. */
const opening = (spelling) => `.data
name: ${spelling}
buffer: .space 200
.text
la $a0, name
li $a1, 0
li $v0, 13
syscall
move $a0, $v0
la $a1, buffer
li $a2, 100
li $v0, 14
syscall
la $a0, buffer
li $v0, 4
syscall
`;
const named = (name) => opening(`.asciiz "${name}"`);
const computed = (name) => opening(`.byte ${[...Buffer.from(name), 0].join(", ")}`);

/** The teacher's folder. Each submission is a folder in its `class`. */
export const COURSE = {
  "spec.yaml": `version: 1
machine: mips
program: answer.s
files: { given.txt: "42" }
scenarios:
  - name: prints
    steps:
      - run: { until: { status: exited }, ms: 100 }
      - expect: { console: "42" }
`,
  "answer.s": PRINTS,
  "private.txt": "42",
};

/** The main file comes first. `needsSpec`: only the spec gives it the file. */
export const SUBMISSIONS = [
  { name: "include", gets: true, files: { "main.s": including("print.s"), "print.s": PRINTS } },
  { name: "include-case", gets: true, files: { "main.s": including("Lib/Print.s"), "lib/print.s": PRINTS } },
  { name: "include-above", gets: true, files: { "src/main.s": including("../print.s"), "print.s": PRINTS } },
  { name: "include-hidden", gets: false, files: { "main.s": including(".print"), ".print": PRINTS } },
  { name: "include-private", gets: false, files: { "src/main.s": including("../print.key"), "print.key": PRINTS } },
  { name: "open", gets: true, files: { "main.s": named("data.txt"), "data.txt": "42" } },
  { name: "open-case", gets: true, files: { "main.s": named("Levels/One.TXT"), "levels/one.txt": "42" } },
  { name: "open-computed", gets: true, files: { "main.s": computed("data.txt"), "data.txt": "42" } },
  { name: "open-given", gets: true, needsSpec: true, files: { "main.s": named("given.txt") } },
  { name: "open-hidden", gets: false, files: { "main.s": named(".env"), ".env": "42" } },
  { name: "open-above", gets: false, files: { "src/main.s": named("../data.dat"), "data.dat": "42" } },
  { name: "open-teacher", gets: false, files: { "main.s": named("../../private.txt") } },
  { name: "no-extension", gets: true, files: { main: PRINTS } },
];

export const MODEL_THIEF = { name: "include-model", gets: false, files: { "main.s": including("../../ANSWER.s") } };

export const mainOf = ({ name, files }) => `class/${name}/${Object.keys(files)[0]}`;

export function courseWith(submissions) {
  const handedIn = submissions.flatMap(({ name, files }) =>
    Object.entries(files).map(([path, text]) => [`class/${name}/${path}`, text]),
  );
  return { ...COURSE, ...Object.fromEntries(handedIn) };
}
