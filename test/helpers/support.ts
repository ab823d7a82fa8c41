import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const byTopic = join(import.meta.dirname, "../../support");

/** The support files side by side, as they lie in a port. */
export const supportFolder = mkdtempSync(join(tmpdir(), "hipify-support-"));

for (const topic of readdirSync(byTopic)) cpSync(join(byTopic, topic), supportFolder, { recursive: true });
afterAll(() => rmSync(supportFolder, { recursive: true }));
