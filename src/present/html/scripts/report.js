// The report page. Its words and tables are already there; this adds the charts and the games.

import { showCloseups } from "./closeup.js";
import { enableCopyButtons, find, pageData } from "./dom.js";
import { showExhibits } from "./exhibits.js";
import { showLayouts } from "./layouts.js";
import { SweepView } from "./sweep.js";

/**
 * @type {{
 *   sweep: import("./sweep.js").SweepData | null,
 *   closeups: import("./closeup.js").Closeups | null,
 *   layouts: import("./layouts.js").Layouts | null,
 *   exhibits: import("./exhibits.js").Exhibits | null,
 *   boards: import("./board.js").BoardData[],
 * }}
 */
const { sweep, closeups, layouts, exhibits, boards } = pageData();
if (sweep) new SweepView(find(document, "#sweep", HTMLElement), sweep);
if (layouts) showLayouts(find(document, "#layouts", HTMLElement), layouts, boards);
if (exhibits) showExhibits(find(document, "#exhibits", HTMLElement), exhibits, boards);
if (closeups) showCloseups(find(document, "#closeup", HTMLElement), closeups, boards);
enableCopyButtons();
