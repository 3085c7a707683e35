// What build.mjs makes for the bundle.
declare module "podium-examples" {
  /** The text of each file under examples/, by its path. */
  const files: Record<string, string>;
  export default files;
}

declare module "*.css";
