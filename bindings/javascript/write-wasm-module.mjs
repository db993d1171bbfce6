// Usage: node write-wasm-module.mjs WASM OUTPUT.ts
// Writes the module that holds the WebAssembly, with the types of its functions from the C headers.
// As text in a module, it loads in Node, in a page and through any bundler with no setting.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const [wasm, output] = process.argv.slice(2);
const folder = new URL("../c/include/wayfare/", import.meta.url);
const headers = readdirSync(folder)
  .map((name) => readFileSync(new URL(name, folder), "utf8"))
  .join("");

const wide = [...headers.matchAll(/typedef uint64_t (\w+);/g)].map(([, name]) => name);
wide.push("int64_t", "uint64_t");

const functions = [...headers.matchAll(/WAYFARE_API[^(#]* (wayfare_\w+)\(([^)]*)\)/g)].map(
  ([, name, parameters]) => {
    const typed = [...parameters.matchAll(/(\w+\*?)\s+(\w+)(?:,|$)/g)].map(
      ([, type, parameter]) => `${parameter}: ${wide.includes(type) ? "bigint" : "number"}`,
    );
    return `  ${name}(${typed.join(", ")}): number;\n`;
  },
);

writeFileSync(
  output,
  `export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
${functions.join("")}}

export const base64: string = "${readFileSync(wasm, "base64")}";
`,
);
