import { readPackageFile } from "../../package-root.js";
import { Markup } from "./markup.js";

/** The modules of page/, each after those that it imports. */
const SCRIPTS = ["dom", "sources", "filter", "tree", "align", "code", "diff", "explorer", "main"];
const STYLES = ["base", "overview", "explorer"];

/** A browser hashes a script with its line ends as LF, whatever git made of them. */
function readAsset(name: string): string {
  return readPackageFile(`page/${name}`).replaceAll("\r\n", "\n");
}

/** The modules become one, so their top-level names must differ. */
export function pageScript(): Markup {
  const modules = SCRIPTS.map((name) => readAsset(`${name}.js`).replace(/^import [^;]*;\n|^export /gm, ""));
  return new Markup(modules.join("\n"));
}

export function pageStyle(): Markup {
  return new Markup(STYLES.map((name) => readAsset(`${name}.css`)).join("\n"));
}
