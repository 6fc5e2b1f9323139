import { on } from "./events.js";

on("click", "[data-print]", () => print());
