declare module "shipped:*" {
  const files: [path: string, content: string | Uint8Array][];
  export default files;
  /** In the order of the bench. The built page has each one's `SpecToPlay`. */
  export const GAMES: readonly { name: string; title: string; first: boolean; spec?: unknown }[];
}
