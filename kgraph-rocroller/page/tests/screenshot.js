// Renews docs/view.png.

import { inProject, launch, view } from "./browser.js";

const url = view([inProject("examples/tiled_gemm.yaml")], inProject("target/tiled_gemm.html"));
const browser = await launch();
const page = await browser.newPage({
  viewport: { width: 1200, height: 700 },
  deviceScaleFactor: 1.5,
});
await page.goto(`${url}#32`);
await page.screenshot({ path: inProject("docs/view.png") });
await browser.close();
