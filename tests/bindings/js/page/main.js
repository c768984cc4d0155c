import { compare } from "./compare.js";
import { checkGolden } from "./golden.js";

Object.assign(window, { checkGolden, compare });
