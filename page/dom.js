// The page is built from nodes, never from HTML text, so nothing in a project can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
  return node;
}

/** Shows control characters, and those that turn text around, by their numbers. @param {string} text */
export function visible(text) {
  return text.replace(/[^\t\P{Cc}]|[\u2028-\u202e\u2066-\u2069]/gu, (one) => `‹${one.charCodeAt(0).toString(16)}›`);
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`the page has no #${id}`);
  return node;
}

/** Takes more nodes than a call has room for. @param {Node[]} nodes */
export function fragment(nodes) {
  const all = document.createDocumentFragment();
  for (const node of nodes) all.append(node);
  return all;
}

/** @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}
