import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1360, height: 900 }, launchOptions: { executablePath: process.env.CHROMIUM } },
});
