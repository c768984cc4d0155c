// Every part is listening by now.

import { ask } from "./need.js";

ask();
