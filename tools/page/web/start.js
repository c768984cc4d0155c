// Every part is listening by now.

import { ask } from "./need.js";

// After Back, a browser would restore each control with no event, and leave the page stale.
for (const control of document.querySelectorAll("input, select")) control.autocomplete = "off";

ask();
