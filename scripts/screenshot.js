// Takes the README's screenshot from the built page.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { setUpBrowser } from "./setup.js";
import { root } from "./shell.js";

setUpBrowser();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
await page.goto(pathToFileURL(join(root, "dist/bedside.html")).href);
await page.getByRole("button", { name: "Six-month mortality" }).click();
await page.getByRole("region", { name: "Result" }).getByRole("listitem").first().waitFor();
await page.getByRole("region", { name: /^Why/ }).getByRole("img").waitFor();
await page.waitForFunction(() => !document.querySelector('progress, [role="progressbar"]'));
// A canvas is on the page before it is painted, and only its bars have colour.
await page.waitForFunction(() => {
  const canvas = document.querySelector("canvas");
  const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  return pixels.some((red, place) => place % 4 === 0 && red - (pixels[place + 2] ?? red) > 80);
});
await page.screenshot({ path: join(root, "docs/screenshot.png") });
await browser.close();
