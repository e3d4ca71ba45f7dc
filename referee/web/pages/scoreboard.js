// The page that only watches.

import { stayAwake } from "./awake.js";
import { make, redraw } from "./dom.js";
import { fitDeal, recapOf, showHead, showRows } from "./game.js";
import { follow } from "./link.js";

follow("scoreboard", (sections) => {
  const { head, rows = [], query, recaps = [] } = sections;
  if (!head) return;
  showRows(rows);
  redraw("query", query, () => (query ? [make("h2", "", query.title)] : []));
  redraw("latest", recaps, () => recaps.map((recap) => recapOf(recap)));
  showHead(head, sections);
  fitDeal();
  stayAwake();
});
