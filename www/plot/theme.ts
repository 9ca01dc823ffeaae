// Whether charts are drawn dark. A canvas is printed as it stands, so it is drawn light while the page prints.

import { signal } from "@preact/signals";

/** As in theme.css. */
const darkScreen = matchMedia("screen and (prefers-color-scheme: dark)");
let isPrinting = false;

export const isDark = signal(darkScreen.matches);

function update(): void {
  isDark.value = darkScreen.matches && !isPrinting;
}

darkScreen.addEventListener("change", update);
// A browser may copy the page for its printer without telling the query.
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    isPrinting = event === "beforeprint";
    update();
  });
}
