import { port, translate } from "hipify-ts";

// One text. Nothing is read or written.
const { text, findings } = translate("void drop(void *p) { cudaFree(p); }\n", { path: "drop.cu" });
console.log(text, findings.length);

// A tree. With `output` or `inPlace` it is written too.
const result = await port("examples/heat", { offloadArch: ["gfx90a"] });
for (const file of result.files) {
  for (const { line, severity, rule } of file.findings) {
    if (severity !== "note") console.log(`${file.path}:${line} ${rule}`);
  }
}
