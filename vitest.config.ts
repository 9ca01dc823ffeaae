import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["tests/package/*.test.js"], testTimeout: 120_000 } });
