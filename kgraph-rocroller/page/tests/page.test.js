import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";

import { inProject, launch, view } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const SAMPLE = inProject("examples/tiled_gemm.yaml");
const DUMPS = inProject("../shared/corpus/rocroller");
const withDumps = { skip: !existsSync(DUMPS) && "needs the corpus" };

const folder = mkdtempSync(join(tmpdir(), "kgraph-page-"));
const output = join(folder, "page.html");
const browser = await launch();
/** @type {string[]} Errors of the script, and requests for anything but the page. */
const complaints = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string[]} files
 * @param {string} place
 * @param {BrowserContextOptions} options
 */
async function open(files, place = "", options = {}) {
  const url = view(files, output);
  const page = await browser.newPage({ offline: true, ...options });
  page.setDefaultTimeout(10_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on(
    "request",
    (request) => /^(data:|file:.*page\.html)/.test(request.url()) || complaints.push(request.url()),
  );
  await page.goto(`${url}#${place}`);
  return page;
}

/**
 * A copy of the sample, with each of these texts replaced once.
 * @param {[from: string, to: string][]} edits
 */
function edited(...edits) {
  let text = readFileSync(SAMPLE, "utf8");
  for (const [from, to] of edits) {
    assert.ok(text.includes(from), `no ${from} to replace`);
    text = text.replace(from, () => to);
  }
  const file = join(folder, "edited.yaml");
  writeFileSync(file, text);
  return file;
}

/**
 * The tree's row of an operation.
 * @param {Page} page
 * @param {number} id
 */
function row(page, id) {
  return page.getByRole("treeitem").filter({ has: page.locator(`.id a:text-is("#${id}")`) });
}

/**
 * @param {Page} page
 * @param {string} name
 */
function section(page, name) {
  return page.getByRole("region", { name, exact: true });
}

/**
 * Waits until the details have this heading.
 * @param {Page} page
 * @param {string} heading
 */
function shows(page, heading) {
  return page.locator("#details h2", { hasText: heading }).waitFor();
}

/**
 * @param {import("playwright-core").Locator} locator
 * @param {RegExp} pattern
 */
async function says(locator, pattern) {
  assert.match((await locator.textContent()) ?? "", pattern);
}

/**
 * Runs in the page: goes to each place, and gives the heading of its details.
 * @param {string[]} places
 */
async function headingsAt(places) {
  const headings = [];
  for (const place of places) {
    location.hash = place;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    headings.push(document.querySelector("#details h2")?.textContent);
  }
  return headings;
}

test("scopes and runs fold, and signs tell operations apart", async () => {
  const page = await open([SAMPLE]);
  assert.equal(await row(page, 32).count(), 0);
  await page.getByText("4 × (LoadLDSTile, LoadLDSTile, Multiply)").click();
  const signs = [32, 60, 28, 18].map((id) => row(page, id).locator(".sign").textContent());
  assert.deepEqual(await Promise.all(signs), ["↓", "↑", "✕", "▬"]);
  await row(page, 4).locator(".twisty").click();
  assert.equal(await page.getByRole("treeitem").count(), 4);
  await says(row(page, 4), /↓10↑2✕4▬1$/);
  await page.getByRole("button", { name: "Unfold all" }).click();
  assert.equal(await page.locator(".row.operation").count(), 31);
});

test("an operation shows its fields, connections, address and neighbours", async () => {
  const page = await open([SAMPLE]);
  await page.getByRole("button", { name: "Unfold all" }).click();
  await row(page, 10).getByText("LoadTiled").click();
  await shows(page, "LoadTiled #10");
  await says(section(page, "Fields"), /varTypeHalf/);
  await says(section(page, "Connections"), /MacroTile c31writeUserUser c7read/);
  await says(section(page, "Address"), /Reads User c7 .*Workitem\.x/);
  await section(page, "Neighbours").getByText("StoreLDSTile #12").click();
  await shows(page, "StoreLDSTile #12");
  await section(page, "Address").getByRole("link", { name: "Workitem.x" }).first().click();
  await shows(page, "Workitem c");
});

test("a coordinate shows its transforms, and its accesses in the tree too", async () => {
  const page = await open([SAMPLE], "c24");
  await says(section(page, "Reads and writes"), /write↑StoreLDSTile #12.*read↓LoadLDSTile #52/);
  await says(section(page, "Transforms"), /Flatten c\d+/);
  await says(page.locator(".row.run").first(), /write/);
  await page.locator(".row.run").first().click();
  await says(row(page, 12), /write$/);
  await says(row(page, 16), /Half$/);
  await row(page, 16).locator(".kind").click();
  await shows(page, "#16");
  await says(row(page, 12), /Half$/);
});

test("a race shows both operations, and the barriers between them", async () => {
  // The barrier is no longer connected to c24, so it does not wait for that write.
  const page = await open([
    edited(["control: 18\n      coordinate: 24", "control: 18\n      coordinate: 7"]),
  ]);
  await says(page.locator("summary"), /0 findings, 12 races/);
  await page.getByRole("link", { name: "write-read on LDS c24" }).click();
  await shows(page, "write-read race");
  await says(
    page.locator("#details"),
    /StoreLDSTile #12between▬Barrier #18not connected.*LoadLDSTile #22/,
  );
  await says(row(page, 12), /first$/);
  await says(row(page, 18), /between$/);
  await says(row(page, 22), /second$/);
});

test("search goes by id, kind and text, and Back undoes each step", async () => {
  const page = await open([SAMPLE], "60");
  const box = page.getByRole("searchbox");
  await box.pressSequentially("multiply");
  await shows(page, "4 found for “multiply”");
  await page.goBack();
  await shows(page, "StoreTiled #60");
  for (const [query, heading] of [
    ["c24", "LDS c24"],
    ["kloop", "ForLoopOp #4"],
    ["#52", "LoadLDSTile #52"],
  ]) {
    await box.fill(query);
    await box.press("Enter");
    await shows(page, heading);
  }
  await page.reload();
  assert.equal(await row(page, 52).getAttribute("aria-selected"), "true");
});

test("the keyboard is enough", async () => {
  const page = await open([SAMPLE]);
  const press = async (/** @type {string} */ keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("ArrowDown ArrowDown ArrowLeft Enter");
  await shows(page, "ForLoopOp #4");
  assert.equal(await row(page, 4).getAttribute("aria-expanded"), "false");
  await press("d Tab Tab Enter");
  await shows(page, "Kernel #1");
  await press("Escape End Enter");
  await shows(page, "StoreTiled #60");
  await press("/ 1 8 Enter");
  await shows(page, "Barrier #18");
});

test("it is light or dark, and fits a narrow window", async () => {
  const page = await open([SAMPLE], "22", {
    colorScheme: "dark",
    viewport: { width: 360, height: 640 },
  });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.notEqual(await background(), "rgb(255, 255, 255)");
  await page.getByRole("button", { name: "light and dark" }).click();
  assert.equal(await background(), "rgb(255, 255, 255)");
  for (const selector of ["html", "#details"]) {
    assert.ok(
      await page.locator(selector).evaluate((it) => it.scrollWidth <= it.clientWidth),
      selector,
    );
  }
});

test("text from the file stays text", async () => {
  const name = `</script><!--<img src=x onerror="console.log(1)">'&amp;`;
  const page = await open(
    [edited(["loopName: KLoop", `loopName: ${JSON.stringify(`${name}\u202e`)}`])],
    "4",
  );
  assert.ok((await row(page, 4).textContent())?.includes(`${name}\\u{202e}`));
  assert.ok((await section(page, "Fields").textContent())?.includes(name));
  assert.equal(await page.locator("img").count(), 0);
});

test("a graph that cannot be walked shows its findings and all its operations", async () => {
  const page = await open([
    edited(["61: [60]", "61: [2]"], [" 2: [3]", " 2: [3, 61]"], ["      60: [61]\n", ""]),
  ]);
  await says(page.locator("#problems"), /races unknown.*error.*cycle/);
  await page.getByRole("button", { name: "Unfold all" }).click();
  assert.equal(await page.locator(".row.operation").count(), 31);
  await page.locator("#problems").getByRole("link", { name: "4", exact: true }).first().click();
  await shows(page, "ForLoopOp #4");
});

test("two graphs show what was changed", async () => {
  const page = await open([SAMPLE, edited(["KLoop", "OuterLoop"])], "4");
  await says(row(page, 4), /OuterLoop.*changed$/);
  await says(section(page, "Changes"), /loopName: KLoop → OuterLoop/);
  await page.getByRole("link", { name: "Before" }).click();
  await row(page, 4).getByText("KLoop").waitFor();
});

test("a real pass shows what it added and removed", withDumps, async () => {
  const stages = ["06_LowerTile.llvm.yaml", "07_LowerTensorContraction.llvm.yaml.gz"];
  const page = await open(stages.map((stage) => `${DUMPS}/graphs/gemm_f32_lds.stage${stage}`));
  await says(page.locator(".row.loop").first(), /added$/);
  await page.locator("#details").getByTitle("TensorContraction").first().click();
  await shows(page, "TensorContraction");
  await says(page.locator(".row[aria-selected=true]"), /removed$/);
});

test("each kind of element of a real kernel can be selected", withDumps, async () => {
  for (const file of ["assembly/gemm_fp8_scaled.llvm.s.gz", "graphs/all_kinds.hand.llvm.yaml"]) {
    const page = await open([`${DUMPS}/${file}`]);
    /** @type {import("../src/data.js").Page} */
    const { graph } = JSON.parse((await page.locator("#data").textContent()) ?? "");
    const names = new Map([
      ...[...graph.operations, ...graph.controlEdges].map(
        ({ id, type }) => /** @type {const} */ ([type, `#${id}`]),
      ),
      ...graph.coordinates.map(({ id, type }) => /** @type {const} */ ([type, `c${id}`])),
    ]);
    assert.ok(names.size > 30);
    const headings = await page.evaluate(headingsAt, [...names.values()]);
    for (const [place, [kind, id]] of [...names].entries()) {
      assert.ok(headings[place]?.endsWith(`${kind} ${id}`), `${kind} ${id}`);
    }
  }
});

test("the largest dump gives a page of under 10 MB", withDumps, async () => {
  const page = await open([`${DUMPS}/graphs/gemm_f16_large.lowered.yamlcpp.yaml.gz`], "8675");
  assert.ok(statSync(output).size < 10e6);
  await says(section(page, "Address"), /Reads LDS c14/);
  await says(page.locator(".row[aria-selected=true]"), /#8675/);
});
