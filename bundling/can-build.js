// npm runs this before it builds. Some ways of installing leave out the tools that the build needs.
try {
  import.meta.resolve("vite");
} catch {
  console.error(`Retrobench must be built before it runs, but npm did not install the tools that build it.
That happens with "npm install -g" from a git address, and with "npm install --omit=dev". Do this instead:

  git clone ADDRESS retrobench
  cd retrobench
  npm install --include=dev
  npm install -g .
`);
  process.exit(1);
}
