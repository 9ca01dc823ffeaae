import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { caseFile, modelFile } from "../cases.js";
import {
  button,
  choose,
  crossCheck,
  download,
  file,
  openCase,
  openExample,
  PAGE_FILE,
  result,
  saveFigure,
  show,
  unfoldAll,
  why,
} from "./page.js";

/** A loopback server that hosts the page, would answer any origin, and lists what reaches it. */
const test = base.extend({
  server: async ({ browserName: _ }, use) => {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(200, { "Content-Type": "text/html", "Access-Control-Allow-Origin": "*" });
      response.end(request.url === "/" ? readFileSync(PAGE_FILE) : "");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ requests, address: `http://127.0.0.1:${server.address().port}/` });
    server.closeAllConnections();
    server.close();
  },
});

const tryFetch = (url) =>
  fetch(url).then(
    () => "sent",
    () => "blocked",
  );

for (const origin of ["hosted", "from disk"]) {
  const addressOf = (server) => (origin === "hosted" ? server.address : pathToFileURL(PAGE_FILE).href);

  test(`${origin}: a full use makes no request and stores nothing`, async ({ page, context, server }) => {
    const [requests, complaints] = [[], []];
    context.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    await context.setOffline(origin === "from disk");
    await page.goto(addressOf(server));
    await openExample(page);
    await page.getByRole("textbox", { name: /^Creatinine/ }).fill("5.1");
    await expect(result(page)).toContainText("edited");
    await saveFigure(page, why(page), "SVG");
    await unfoldAll(page);
    await saveFigure(page, crossCheck(page), "PNG");
    await download(page, page, "Save a report");
    await show(page, "Cohort");
    await download(page, page, "Save all as CSV");
    await show(page, "Hand over");
    await download(page, page, "Save the hand-over page");
    await show(page, "Patient");
    await openCase(page, "lightgbm-binary");
    await expect(why(page).getByRole("img")).toBeVisible();

    expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([addressOf(server)]);
    expect(server.requests).toEqual(origin === "hosted" ? ["/"] : []);
    expect(complaints).toEqual([]);
    expect([page.url(), await page.title()]).toEqual([addressOf(server), "Bedside"]);
    expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    const stored = await page.evaluate(async () => [
      localStorage.length,
      sessionStorage.length,
      await indexedDB.databases(),
      await caches.keys(),
      history.state,
    ]);
    expect(stored).toEqual([0, 0, [], [], null]);
    await expect(page.locator('input[type="text"]:not([autocomplete="off"][spellcheck="false"])')).toHaveCount(0);
  });

  test(`${origin}: the browser blocks a request from the page and from its worker`, async ({
    page,
    context,
    server,
  }) => {
    // Without the policy, the same request does arrive.
    const control = await context.newPage();
    await control.goto(`${server.address}blank`);
    expect(await control.evaluate(tryFetch, `${server.address}control`)).toBe("sent");

    await page.goto(addressOf(server));
    await openExample(page);
    expect(page.workers()).not.toHaveLength(0);
    for (const scope of [page, ...page.workers()]) {
      expect(await scope.evaluate(tryFetch, `${server.address}leak`)).toBe("blocked");
    }
    await page.evaluate(
      (src) =>
        Object.assign(new Image(), { src })
          .decode()
          .catch(() => {}),
      `${server.address}leak`,
    );
    expect(server.requests).toContain("/control");
    expect(server.requests).not.toContain("/leak");
  });
}

test("markup in names and cells appears as text", async ({ page }) => {
  const [name, markup] = ["xgboost-cox", "<img src=x>"];
  const renamed = (contents) => String(contents).replace("crea", markup);
  const [header, row] = renamed(caseFile(name, "rows.csv")).split("\n");
  await page.goto(pathToFileURL(PAGE_FILE).href);
  await choose(page, "Model", file(`${markup}.json`, renamed(modelFile(name))));
  await choose(
    page,
    "Patient record",
    file("p.csv", `id,${header}\n${markup},${row}\nb,${row.replace(/[^,]*/, markup)}`),
  );
  await expect(result(page)).toContainText(markup);
  await expect(page.getByRole("textbox", { name: markup })).toBeVisible();
  expect(String(await saveFigure(page, why(page), "SVG"))).toContain("&lt;img src=x&gt;");
  await button(why(page), "Show table").click();
  await expect(why(page).getByRole("rowheader", { name: markup })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  await button(page, "Next").click();
  await expect(page.getByRole("alert")).toContainText(`column "${markup}": "${markup}" is not a number`);
  await expect(page.locator("img")).toHaveCount(0);
});
