import { readdirSync, readFileSync } from "node:fs";
import { translate } from "../../src/translate/translate-text.js";

export const program = (body: string) => `program p\nuse cudafor\n${body}\nend program\n`;

export const TOUR = Object.fromEntries(
  readdirSync("fixtures/fortran").map((name) => [name, readFileSync(`fixtures/fortran/${name}`, "utf8")]),
);

export function ported(code: string, path = "a.cuf", files = {}) {
  const { text, findings, generated } = translate(code, {
    path,
    files: { ...files, [path]: code },
    inlineSupport: false,
  });
  return {
    text,
    findings,
    generated,
    errors: findings.filter(({ severity }) => severity === "error").map(({ line, message }) => [line, message]),
    file: (name: string) => generated.find((one) => one.path === name)?.text,
  };
}
