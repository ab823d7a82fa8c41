// The page in headless Chromium: the one that CHROMIUM names, or one on the PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { port } from "../../src/port/port.js";
import type { PortResult } from "../../src/port/result.js";
import { htmlReport } from "../../src/report/html/index.js";
import { workspace } from "../helpers/cli.js";
import { AWKWARD, OPTIONS, ported, resultHolding, resultOf, typicalResult } from "./results.js";

const executablePath =
  process.env.CHROMIUM ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PATIENCE = { timeout: 20_000 };

describe.skipIf(!executablePath)("the page in a browser (skipped without Chromium)", () => {
  let browser: Browser;
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath, args: OFFLINE });
  });
  afterAll(() => browser?.close());

  /** Fails the test on any script error, refusal by the page's policy, or request for something else. */
  async function open(result: PortResult, hash = ""): Promise<Page> {
    const url = pathToFileURL(workspace({ "port.html": htmlReport(result, OPTIONS) }).path("port.html")).href;
    const page = await browser.newPage();
    const problems: string[] = [];
    page.on("pageerror", ({ message }) => problems.push(message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(url + hash);
    return page;
  }

  const shows = (page: Page, selector: string, texts: unknown[]) =>
    expect.poll(() => page.locator(selector).allTextContents(), PATIENCE).toEqual(texts);
  const containing = (text: string) => expect.stringContaining(text);

  async function press(page: Page, ...keys: string[]): Promise<void> {
    for (const key of keys) await page.keyboard.press(key);
  }

  it("shows a diff with its findings in place, and unfolds the rest", async () => {
    const page = await open(await ported(), "#view=files");
    await shows(page, ".added .changed", ["hipFree"]);
    await shows(page, ".removed .changed", ["cudaFree"]);
    await shows(page, ".marked", ["<nvjpeg.h>", "nvjpegDestroy"]);
    await shows(page, "tr:has(.marked) + tr .finding", [containing("nvjpeg.h"), containing("nvjpegDestroy")]);
    await page.getByRole("button", { name: /unchanged lines/ }).click();
    expect(await page.locator(".comment").count()).toBe(40);
  });

  describe("as a new user tries it", () => {
    const filler = "int unrelated;\n".repeat(300);
    const project = async () => {
      const space = workspace({
        "a.cu": `#include <cublas_v2.h>\n${filler}void f(cudaDeviceProp p) { cublasCreate(0); if (p.major > 7) g(); }\n${filler}void g() { cudaMalloc(0, 0); }\n`,
        "b.cu": `#include <nvjpeg.h>\n${filler}void h() { nvjpegDestroy(0); }\n`,
        "tile.cuh": `${filler}__shared__ int tile[4];\n`,
      });
      return port(space.root, { keepText: true });
    };
    const isInView = (page: Page, selector: string) =>
      expect
        .poll(async () => (await page.locator(selector).first().boundingBox())?.y, PATIENCE)
        .toSatisfy((y) => y > 0 && y < 720);

    it("keeps the file and line over a reload and Back", async () => {
      const page = await open(await project(), "#view=files&file=b.cu");
      await page.locator(".finding summary", { hasText: "nvjpegDestroy" }).click();
      await page.reload();
      await shows(page, ".current .rule", [containing("line 302")]);
      await press(page, "k");
      await shows(page, "#path", ["a.cu"]);
      await page.goBack();
      await shows(page, ".current .rule", [containing("line 302")]);
      await isInView(page, ".current");
    });

    it("searches everything from a cause, and shows the match", async () => {
      const page = await open(await project());
      await page.getByRole("link", { name: /Show 2 places/ }).click();
      await page.keyboard.type("/cudaMalloc");
      await shows(page, "#path", ["a.cu"]);
      expect(await page.locator("#search:focus").inputValue()).toBe("cudaMalloc");
      await shows(page, ".found", ["cudaMalloc"]);
      await isInView(page, ".found");
    });

    it("finds code in a file that does not change, and unfolds it", async () => {
      const page = await open(await project(), "#view=files&search=__shared__");
      await shows(page, "#path", ["tile.cuh"]);
      await isInView(page, ".found");
    });

    it("goes from a library to its uses", async () => {
      const page = await open(await project());
      await page.getByRole("link", { name: /^cuBLAS/ }).click();
      await shows(page, ".found", ["cublas_v2", ".h", "cublasCreate"]);
      await shows(page, ".finding", []);
    });

    it("does not redraw the file for each key", async () => {
      const page = await open(await project(), "#view=files&file=a.cu");
      await shows(page, "#path", ["a.cu"]);
      await page.clock.install();
      await page.clock.pauseAt(Date.now() + 60_000);
      const table = await page.locator("#diff table").elementHandle();
      await page.keyboard.type("/unrelated");
      expect(await table.evaluate((node) => node.isConnected)).toBe(true);
      await page.clock.resume();
      await expect.poll(() => page.locator(".found").count(), PATIENCE).toBeGreaterThan(0);
    });

    it("gives a finding's own advice, without the rule's general text", async () => {
      const page = await open(await project(), "#view=files&file=b.cu");
      await shows(page, ".finding:not(:has(.quiet)) .advice", [containing("rocJPEG"), containing("rocJPEG")]);
    });

    it("gives code the whole width of a narrow window", async () => {
      const page = await open(await project(), "#view=files&file=a.cu");
      await page.setViewportSize({ width: 400, height: 800 });
      await expect
        .poll(async () => (await page.locator("td.code.added").first().boundingBox())?.width, PATIENCE)
        .toBeGreaterThan(320);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
    });

    it("keeps the theme", async () => {
      const page = await open(await project());
      await press(page, "t");
      await page.reload();
      expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
    });

    it("says that a project has no CUDA", async () => {
      const page = await open(await port(workspace({ "a.c": "int a;\n" }).root, { keepText: true }));
      expect(await page.locator("#overview").innerText()).toMatch(/No CUDA was found[^%]*$/);
    });
  });

  it("goes through findings, files and the tree by keyboard", async () => {
    const page = await open(await ported());
    await press(page, "n");
    await shows(page, ".current summary:focus", [containing("nvjpeg.h")]);
    await press(page, "n", "n");
    await shows(page, ".current summary:focus", [containing("compute-capability")]);
    await press(page, "p");
    await shows(page, ".current summary:focus", [containing("nvjpegDestroy")]);
    await press(page, "j", "j");
    await shows(page, "#path", ["main.cu"]);
    await press(page, "f", "Home", "ArrowLeft");
    await shows(page, "[role=treeitem] .key", ["bounds.cu", "main.cu"]);
    await press(page, "ArrowDown", "ArrowRight", "Enter");
    await shows(page, "#diff:focus .finding", [containing("compute-capability")]);
    await press(page, "?");
    await shows(page, "dialog[open] h2", ["Keys"]);
    await press(page, "Escape", "o");
    await shows(page, "h1:visible", [containing("needs a person")]);
  });

  it("filters by search, state and cause, and keeps that in the address", async () => {
    const page = await open(await ported());
    await page.getByRole("link", { name: "Show 2 places" }).click();
    await shows(page, "#matches", ["1 file, 2 findings"]);
    await page.selectOption("#cause", "");
    await page.getByText("1 to check").last().click();
    await shows(page, "[role=treeitem] .key", ["bounds.cu"]);
    await press(page, "Space", "/");
    await page.keyboard.type("hipblasDESTROY");
    await shows(page, "[role=treeitem] .key", ["main.cu"]);
    await page.reload();
    await shows(page, "[role=treeitem] .key", ["main.cu"]);
    await page.fill("#search", "nvjpegDestroy");
    await shows(page, ".marked", ["nvjpegDestroy"]);
    await page.fill("#search", "no such thing");
    await shows(page, "#diff", ["No file matches."]);
    await page.goBack();
    await shows(page, "h1:visible", [containing("needs a person")]);
  });

  it("lists findings where the text was not kept, and notes on request", async () => {
    const page = await open(typicalResult(), "#view=files&file=src/sum.cu");
    await shows(page, ".finding .badge", ["warning"]);
    await page.check("#notes");
    await shows(page, ".finding .badge", ["warning", "note"]);
  });

  it("follows the system's theme until told otherwise", async () => {
    const page = await open(resultOf([]), "#view=files");
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    await press(page, "t");
    expect(await background()).toBe(light);
  });

  it("shows markup in paths, messages and code as text", async () => {
    const text = AWKWARD.slice(0, 2).join("");
    const page = await open(resultHolding(text), "#view=files");
    await shows(page, "#path", [text]);
    await shows(page, ".code.added", [`${text} y`]);
    await shows(page, ".finding summary", [containing(text), containing(text)]);
    await shows(page, ".cause summary > :first-child", [text]);
    expect([await page.locator("script").count(), await page.locator("img").count()]).toEqual([2, 0]);
  });
});
