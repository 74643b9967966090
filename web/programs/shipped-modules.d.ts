declare module "shipped:*" {
  const files: [path: string, content: string | Uint8Array][];
  export default files;
  /** In the order of the bench. */
  export const GAMES: readonly { name: string; title: string; first: boolean }[];
}
