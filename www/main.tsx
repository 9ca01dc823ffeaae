import { render } from "preact";
import "./base.css";
import { App } from "./App";
import { IS_HAND_OVER } from "./contents";
import { clearAll } from "./files/state";

const root = document.getElementById("app");
if (root) render(<App />, root);
if (IS_HAND_OVER) void clearAll();
