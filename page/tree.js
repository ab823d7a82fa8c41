/** @import { Match } from "./filter.js" */
import { element, fragment, plural } from "./dom.js";

/**
 * @typedef {object} TreeNode
 * @property {string} name
 * @property {Map<string, TreeNode>} children
 * @property {{ error: number, warning: number }} counts
 * @property {boolean} isOpen
 * @property {TreeNode} [parent]
 * @property {Match} [match] Only a file has one.
 */

/** With more files than this, folders start closed. */
const MOST_FILES_OPEN = 60;

/** @param {string} name @param {boolean} isOpen @param {TreeNode} [parent] @returns {TreeNode} */
function treeNode(name, isOpen, parent) {
  return { name, isOpen, parent, children: new Map(), counts: { error: 0, warning: 0 } };
}

/** @param {Match[]} matches */
function buildTree(matches) {
  const root = treeNode("", true);
  for (const match of matches) {
    let node = root;
    for (const name of match.file.path.split("/")) {
      const child = node.children.get(name) ?? treeNode(name, matches.length <= MOST_FILES_OPEN, node);
      node.children.set(name, child);
      node = child;
      for (const { severity } of match.findings) if (severity !== "note") node.counts[severity]++;
    }
    node.match = match;
  }
  return root;
}

/** Depth first, folders in front of files. @param {TreeNode} node @param {boolean} onlyOpen @returns {TreeNode[]} */
function descendants(node, onlyOpen) {
  if (onlyOpen && !node.isOpen) return [];
  const children = [...node.children.values()].sort((a, b) => Number(!!a.match) - Number(!!b.match));
  return children.flatMap((child) => [child, ...descendants(child, onlyOpen)]);
}

/** One tab stop, with the keys of a tree view. Only the rows of open folders exist, so a large project stays quick. */
export class FileTree {
  /** The files in the order that they are listed in. @type {Match[]} */
  order = [];
  #root = treeNode("", true);
  /** @type {Map<TreeNode, HTMLElement>} */
  #rows = new Map();
  /** @type {TreeNode | undefined} */
  #active;
  /** @type {Match | undefined} */
  #selected;
  #view;
  #onOpen;

  /** @param {HTMLElement} view @param {(match: Match, takesFocus: boolean) => void} onOpen */
  constructor(view, onOpen) {
    this.#view = view;
    this.#onOpen = onOpen;
    view.addEventListener("keydown", (event) => {
      if (!event.altKey && !event.metaKey && this.#press(event.key)) event.preventDefault();
    });
  }

  /** @param {Match[]} matches */
  show(matches) {
    this.#root = buildTree(matches);
    this.order = descendants(this.#root, false).flatMap(({ match }) => match ?? []);
    this.#active = undefined;
    this.#draw();
  }

  /** @param {Match} match */
  select(match) {
    let node = this.#root;
    for (const name of match.file.path.split("/")) {
      node.isOpen = true;
      node = node.children.get(name) ?? node;
    }
    this.#selected = match;
    this.#active = node;
    this.#draw();
  }

  /** @param {string} key */
  #press(key) {
    const node = this.#active;
    if (!node) return false;
    const nodes = [...this.#rows.keys()];
    const at = nodes.indexOf(node);
    const isOpenFolder = !node.match && node.isOpen;
    const choose = () => (node.match ? this.#onOpen(node.match, true) : this.#toggle(node));
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowDown: () => this.#moveTo(nodes[at + 1]),
      ArrowUp: () => this.#moveTo(nodes[at - 1]),
      Home: () => this.#moveTo(nodes[0]),
      End: () => this.#moveTo(nodes.at(-1)),
      ArrowRight: () => (isOpenFolder ? this.#moveTo(nodes[at + 1]) : node.match || this.#toggle(node)),
      ArrowLeft: () => (isOpenFolder ? this.#toggle(node) : this.#moveTo(node.parent)),
      Enter: choose,
      " ": choose,
    };
    actions[key]?.();
    return key in actions;
  }

  /** @param {TreeNode | undefined} node */
  #moveTo(node) {
    if (!node || node === this.#root) return;
    this.#active = node;
    if (node.match) this.#onOpen(node.match, false);
    else this.#draw();
  }

  /** @param {TreeNode} node */
  #toggle(node) {
    node.isOpen = !node.isOpen;
    this.#moveTo(node);
  }

  #draw() {
    const rows = descendants(this.#root, true).map(
      (node) => /** @type {const} */ ([node, this.#rows.get(node) ?? this.#row(node)]),
    );
    const isSame = rows.length === this.#rows.size && rows.every(([node]) => this.#rows.has(node));
    this.#rows = new Map(rows);
    if (!isSame) this.#view.replaceChildren(fragment([...this.#rows.values()]));
    for (const [index, [node, row]] of rows.entries()) {
      row.id = `row-${index}`;
      row.classList.toggle("active", node === this.#active);
      if (node.match) row.setAttribute("aria-selected", String(node.match === this.#selected));
      else row.setAttribute("aria-expanded", String(node.isOpen));
    }
    const active = this.#active && this.#rows.get(this.#active);
    this.#view.setAttribute("aria-activedescendant", active?.id ?? "");
    active?.scrollIntoView({ block: "nearest" });
  }

  /** @param {TreeNode} node */
  #row(node) {
    let level = 0;
    for (let above = node.parent; above; above = above.parent) level++;
    const counts = Object.entries(node.counts).filter(([, count]) => count > 0);
    const row = element(
      "div",
      "",
      element("span", node.match ? `key ${node.match.file.state}` : "folder", node.name),
      ...counts.map(([severity, count]) =>
        element(
          "span",
          `badge ${severity}`,
          count.toLocaleString("en-US"),
          element("span", "spoken", ` ${severity}${count === 1 ? "" : "s"}`),
        ),
      ),
    );
    row.title = [node.name, ...counts.map(([severity, count]) => plural(count, severity))].join(", ");
    row.setAttribute("role", "treeitem");
    row.setAttribute("aria-level", String(level));
    row.style.setProperty("--level", String(level));
    row.addEventListener("click", () => (node.match ? this.#moveTo(node) : this.#toggle(node)));
    return row;
  }
}
