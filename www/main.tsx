import { render } from "preact";
import "./base.css";
import { App } from "./App";

const root = document.getElementById("app");
if (root) render(<App />, root);
