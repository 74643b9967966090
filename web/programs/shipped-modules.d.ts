declare module "shipped:*" {
  const files: [path: string, content: string | Uint8Array][];
  export default files;
}
