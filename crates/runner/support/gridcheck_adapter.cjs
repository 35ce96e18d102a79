// Usage: node --require gridcheck_adapter.cjs SOURCE
//
// Shows a program on Windows what it sees on a judge. Most read /dev/stdin, and many read a file of
// their own instead unless the platform is Linux.
"use strict";

const fs = require("fs");

const INPUT = require("path").resolve("../input");
/** @type {Record<string, string | number>} */
const FILES = { "/dev/stdin": INPUT, "/dev/stdout": 1, "/dev/stderr": 2 };
const READERS = ["createReadStream", "existsSync", "open", "openSync", "readFile", "readFileSync"];
const WRITERS = ["appendFileSync", "writeFileSync"];

/** @param {Record<string, any>} module @param {string} name */
function redirect(module, name) {
  const real = module[name];
  module[name] = (/** @type {any} */ file, /** @type {unknown[]} */ ...rest) =>
    real(typeof file === "string" && Object.hasOwn(FILES, file) ? FILES[file] : file, ...rest);
}

for (const name of [...READERS, ...WRITERS]) redirect(fs, name);
redirect(fs.promises, "readFile");
require("module").syncBuiltinESMExports();

// Node's own modules must still learn the truth, so the answer depends on who asks.
const { platform } = process;
Object.defineProperty(process, "platform", {
  get() {
    const caller = String(new Error().stack).split("\n")[2] ?? "";
    return /[( ]node:/.test(caller) ? platform : "linux";
  },
});
