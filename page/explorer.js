// The file view: the filters, the tree, and the file that is open.
/** @import { PageData } from "../src/report/html/page-types.js" */
/** @import { Filter, Match } from "./filter.js" */
import { fileView } from "./diff.js";
import { byId, element, plural, visible } from "./dom.js";
import { applyFilter } from "./filter.js";
import { unpackForSearch } from "./sources.js";
import { FileTree } from "./tree.js";

/** A search waits for a pause in the typing, since it may redraw a large file. */
const TYPING_PAUSE_MS = 200;

export class Explorer {
  search = byId("search", HTMLInputElement);
  treeView = byId("tree", HTMLElement);
  #cause = byId("cause", HTMLSelectElement);
  #notes = byId("notes", HTMLInputElement);
  #states = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("state")]);
  #diff = byId("diff", HTMLElement);
  #tree = new FileTree(this.treeView, (match, takesFocus) => {
    if (match !== this.#match) this.#open(match, { isStep: true });
    else this.#tree.select(match);
    if (takesFocus) this.#diff.focus();
  });
  /** @type {Match | undefined} */
  #match;
  /** @type {HTMLDetailsElement[]} */
  #cards = [];
  /** The finding that was last gone to in the open file. */
  #current = -1;
  #typing = 0;
  #data;
  #onMove;

  /**
   * @param {PageData} data
   * @param {(query: URLSearchParams, isStep: boolean) => void} onMove Is told what `restore` would need, and whether
   *   Back should return to the place before.
   */
  constructor(data, onMove) {
    this.#data = data;
    this.#onMove = onMove;
    byId("filters", HTMLElement).addEventListener("input", ({ target }) => {
      clearTimeout(this.#typing);
      if (target === this.search) this.#typing = window.setTimeout(() => this.finishTyping(), TYPING_PAUSE_MS);
      else this.#refilter(this.#match?.file.path);
    });
    byId("next", HTMLElement).addEventListener("click", () => this.stepFinding(1));
    byId("previous", HTMLElement).addEventListener("click", () => this.stepFinding(-1));
    this.#diff.addEventListener("click", ({ target }) => {
      const index = this.#cards.findIndex((card) => card.contains(/** @type {Node} */ (target)));
      if (index >= 0) this.#makeCurrent(index);
    });
  }

  /** A search is of everything, so it ends the other filters. */
  finishTyping() {
    if (!this.#typing) return;
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#cause.value = "";
    for (const box of this.#states) box.checked = false;
    this.#refilter(this.#match?.file.path);
  }

  /** @param {URLSearchParams} query */
  restore(query) {
    this.search.value = query.get("search") ?? "";
    this.#cause.value = query.get("cause") ?? "";
    this.#notes.checked = query.has("notes");
    for (const box of this.#states) box.checked = query.getAll("state").includes(box.value);
    this.#refilter(query.get("file") ?? undefined, Number(query.get("line") ?? (query.has("cause") ? 1 : 0)));
  }

  /** @param {1 | -1} step */
  stepFile(step) {
    const { order } = this.#tree;
    const next = this.#match && order[order.indexOf(this.#match) + step];
    if (next) this.#open(next, { isStep: true });
  }

  /** Goes on into the next file that has a finding, and around at the end. @param {1 | -1} step */
  stepFinding(step) {
    if (!this.#match) return;
    if (this.#match.findings[this.#current + step]) {
      this.#current += step;
      this.#showCurrent();
      return;
    }
    const { order } = this.#tree;
    const at = order.indexOf(this.#match);
    const others = [...order.slice(at + 1), ...order.slice(0, at)];
    const next = [...(step > 0 ? others : others.reverse()), this.#match].find(({ findings }) => findings.length > 0);
    if (next) this.#open(next, { finding: step > 0 ? 0 : next.findings.length - 1, isStep: true });
  }

  /** @returns {Filter} */
  #filter() {
    const states = this.#states.filter(({ checked }) => checked).map(({ value }) => value);
    return { search: this.search.value, cause: this.#cause.value, notes: this.#notes.checked, states };
  }

  /**
   * Keeps the file at `path` open where it still passes, and goes to its first finding from a line on.
   * @param {string | undefined} path
   */
  async #refilter(path, line = 0) {
    if (this.search.value) await unpackForSearch(this.#data.files);
    const matches = applyFilter(this.#data.files, this.#filter());
    const findings = matches.reduce((sum, match) => sum + match.findings.length, 0);
    byId("matches", HTMLElement).textContent = `${plural(matches.length, "file")}, ${plural(findings, "finding")}`;
    for (const id of ["next", "previous"]) byId(id, HTMLButtonElement).disabled = findings === 0;
    this.#tree.show(matches);
    const { order } = this.#tree;
    const match =
      order.find(({ file }) => file.path === path) ?? order.find((one) => one.findings.length > 0) ?? order[0];
    this.#open(match, { finding: line > 0 ? match?.findings.findIndex((one) => one.line >= line) : -1 });
  }

  /** @param {Match | undefined} match */
  async #open(match, { finding = -1, isStep = false } = {}) {
    this.#match = match;
    this.#current = finding;
    this.#cards = [];
    this.#onMove(this.#query(), isStep);
    if (match) this.#tree.select(match);
    this.#diff.setAttribute("aria-busy", "true");
    const none = { cards: [], view: element("p", "empty", "No file matches.") };
    const { view, cards } = match ? await fileView(match, this.#data) : none;
    // Another file may have been asked for meanwhile.
    if (match !== this.#match) return;
    this.#cards = cards;
    byId("path", HTMLElement).textContent = visible(match?.file.path ?? "");
    const hadFocus = this.#diff.contains(document.activeElement);
    this.#diff.replaceChildren(view);
    this.#diff.scrollTop = 0;
    if (hadFocus) this.#diff.focus();
    this.#diff.setAttribute("aria-busy", "false");
    if (finding < 0) this.#diff.querySelector(".found")?.scrollIntoView({ block: "center" });
    this.#showCurrent();
  }

  /** @param {number} index */
  #makeCurrent(index) {
    this.#current = index;
    const card = this.#cards[index];
    this.#diff.querySelector(".current")?.classList.remove("current");
    card?.classList.add("current");
    this.#onMove(this.#query(), false);
    const count = card
      ? `finding ${this.#current + 1} of ${this.#cards.length}`
      : plural(this.#cards.length, "finding");
    byId("position", HTMLElement).textContent = this.#match
      ? `${plural(this.#match.file.changedLines, "line")} changed, ${count}`
      : "";
  }

  #showCurrent() {
    this.#makeCurrent(this.#current);
    const card = this.#cards[this.#current];
    if (!card) return;
    card.open = true;
    card.scrollIntoView({ block: "center" });
    // The toolbar's buttons and the filters keep the focus, so that they can be used again.
    if (!document.activeElement?.closest(".toolbar, #filters"))
      card.querySelector("summary")?.focus({ preventScroll: true });
  }

  #query() {
    const { search, cause, notes, states } = this.#filter();
    const line = String(this.#match?.findings[this.#current]?.line ?? "");
    const given = { view: "files", file: this.#match?.file.path ?? "", line, search, cause, notes: notes ? "on" : "" };
    return new URLSearchParams([
      ...Object.entries(given).filter(([, value]) => value),
      ...states.map((state) => ["state", state]),
    ]);
  }
}
