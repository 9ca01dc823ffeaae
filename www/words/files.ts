// The page's catalogues, by their paths. The build puts carried.ts in this module's place.

export const FILES = import.meta.glob<string>("../../locales/*/page/*.ftl", {
  query: "?raw",
  import: "default",
  eager: true,
});
