/** The oldest browsers that have all that the page needs, by the bundler's names. docs/browsers.md says why. */
export const OLDEST = { chrome: "110", edge: "110", firefox: "121", safari: "16.4", ios: "16.4" };
