// Whether a source may hold a list in braces that narrows a number. It errs toward yes.

const NOT_CODE = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'/g;
const INNERMOST_LIST = /\{([^{};]*)\}/g;
/** Every arithmetic type holds these. */
const SMALL = /^(?:\d\d?|1[01]\d|12[0-7]|0x[0-7]?[\da-f]|true|false|NULL|nullptr|&\w+|)$/i;
const NUMBER = /^[-+]?(?:\d{1,7}|(?:\d+\.\d*|\.\d+)(?:e-?\d+)?f?)$/i;
const INTEGER = /^[-+]?\d{1,9}$/;
const STATEMENT_SHOWN = 200;

export function mayNarrow(source: string): boolean {
  const code = source.replace(NOT_CODE, "0");
  for (const { 1: list = "", index } of code.matchAll(INNERMOST_LIST)) {
    const items = list
      .split(",")
      .map((item) => item.trim())
      .filter((item) => !SMALL.test(item));
    if (items.length === 0) continue;
    const head = code.slice(Math.max(0, index - STATEMENT_SHOWN), index).replace(/^[\s\S]*;/, "");
    if (/\benum\b[^{}]*$/.test(head)) continue;
    const type =
      /(?:^|[^\w\s]|\n)\s*(?:(?:static|const|constexpr)\s+)*(float|double|int)[234]?\s+\w+[\s\w[\]]*=[^=]*$/.exec(
        head,
      )?.[1];
    if (!type || !items.every((item) => (type === "int" ? INTEGER : NUMBER).test(item))) return true;
  }
  return false;
}
