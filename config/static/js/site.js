// What every page does. Each module attaches its own listeners.
import "./copy.js";
import "./drafts.js";
import "./going_back.js";
import "./installed.js";
import "./keys.js";
import "./lists.js";
import "./menus.js";
import "./moves.js";
import "./names.js";
import "./pictures.js";
import "./print.js";
import "./sheet.js";
import "./taps.js";
import "./times.js";
import "./uploads.js";
import "./waiting.js";
