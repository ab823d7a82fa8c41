// Views, theme and keys. The address holds the view, the filters and the file, so that Back and bookmarks work.
import { byId } from "./dom.js";
import { Explorer } from "./explorer.js";

const THEME_KEY = "hipify-ts theme";

const links = { overview: byId("to-overview", HTMLAnchorElement), files: byId("to-files", HTMLAnchorElement) };
const keysDialog = byId("keys", HTMLDialogElement);
const explorer = new Explorer(JSON.parse(byId("data", HTMLScriptElement).text), (query, isStep) => {
  links.files.hash = String(query);
  try {
    if (isStep) history.pushState(null, "", `#${query}`);
    else if (!byId("files", HTMLElement).hidden) history.replaceState(null, "", `#${query}`);
  } catch {
    // Safari refuses when a key is held down, and so does a sandboxed frame. Only the address is then behind.
  }
});

function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const view = query.get("view") === "files" ? "files" : "overview";
  for (const [name, link] of Object.entries(links)) {
    byId(name, HTMLElement).hidden = name !== view;
    link.setAttribute("aria-current", name === view ? "page" : "false");
  }
  (view === "files" ? explorer.treeView : byId("overview", HTMLElement)).focus({ preventScroll: true });
  if (view === "files") explorer.restore(query);
}

/** At once, where following the link would wait for an event. @param {keyof typeof links} view */
function showView(view) {
  if (!byId(view, HTMLElement).hidden) return;
  history.pushState(null, "", links[view].hash);
  followAddress();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, dataset.theme ?? ""));
}

/** A browser may refuse storage to a page from a file. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The theme then lasts until the page is closed.
  }
}

/** @param {() => void} action */
function inFiles(action) {
  return () => {
    showView("files");
    action();
  };
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  o: () => showView("overview"),
  f: inFiles(() => {
    explorer.finishTyping();
    explorer.treeView.focus();
  }),
  "/": inFiles(() => {
    explorer.search.focus();
    explorer.search.select();
  }),
  n: inFiles(() => explorer.stepFinding(1)),
  p: inFiles(() => explorer.stepFinding(-1)),
  j: inFiles(() => explorer.stepFile(1)),
  k: inFiles(() => explorer.stepFile(-1)),
  t: switchTheme,
  "?": () => keysDialog.showModal(),
};

/** @param {KeyboardEvent} event */
function actionFor({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || keysDialog.open || (target instanceof HTMLSelectElement && key !== "/"))
    return undefined;
  if (target !== explorer.search) return SHORTCUTS[key];
  return key === "Enter" || key === "ArrowDown" ? SHORTCUTS.f : undefined;
}

addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", followAddress);
byId("theme", HTMLElement).addEventListener("click", switchTheme);
byId("show-keys", HTMLElement).addEventListener("click", () => keysDialog.showModal());
withStorage((storage) => {
  const theme = storage.getItem(THEME_KEY);
  if (theme) document.documentElement.dataset.theme = theme;
});
followAddress();
