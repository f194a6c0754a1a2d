// Making pages with the built `kgraph`, and opening them from disk in Chromium.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @param {string} path */
export function inProject(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/**
 * Runs `kgraph view`, and gives the page's URL.
 * @param {string[]} files
 * @param {string} output
 */
export function view(files, output) {
  execFileSync(process.env.KGRAPH ?? inProject("target/debug/kgraph"), [
    "view",
    ...files,
    "-o",
    output,
  ]);
  return pathToFileURL(output).href;
}

/** Starts the browser that `CHROMIUM` names, or else the one on the PATH. */
export function launch() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath)
    throw new Error("there is no chromium on the PATH; install it, or set CHROMIUM");
  return chromium.launch({ executablePath });
}
