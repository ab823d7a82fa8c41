// The text of each file, which the page holds packed until it is shown or searched.
/** @import { PageFile, PageSource } from "../src/report/html/page-types.js" */

/** @type {WeakMap<PageFile, string>} */
const searchTexts = new WeakMap();

/** @param {string} packed @returns {Promise<PageSource>} */
export function unpack(packed) {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/** Call it before `searchTextOf`. @param {PageFile[]} files */
export async function unpackForSearch(files) {
  /** @param {PageFile} file */
  const one = async (file) => {
    const { before, changes } = file.source ? await unpack(file.source) : { before: "", changes: [] };
    searchTexts.set(file, `${before}\n${changes.flatMap(({ added }) => added).join("")}`.toLowerCase());
  };
  await Promise.all(files.filter((file) => !searchTexts.has(file)).map(one));
}

/** The input and the lines that the port adds, in lower case. @param {PageFile} file */
export function searchTextOf(file) {
  return searchTexts.get(file) ?? "";
}
