// The library's published types bring Node's with them, which code that runs in a browser must not see.
declare module "papaparse" {
  const Papa: {
    parse<Row>(
      text: string,
      options: { delimiter: string },
    ): { data: Row[]; errors: { message: string; row?: number }[] };
    unparse(rows: readonly (readonly unknown[])[], options: { delimiter: string }): string;
  };
  export default Papa;
}
