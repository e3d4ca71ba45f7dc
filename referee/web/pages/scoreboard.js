// The page that only watches.

import { stayAwake } from "./awake.js";
import { byId, make, redraw } from "./dom.js";
import { fitDeal, recapOf, showHead, showRows } from "./game.js";
import { follow } from "./link.js";

follow("scoreboard", (sections) => {
  const { head, rows = [], query, recaps = [] } = sections;
  if (!head) return;
  showRows(rows);
  redraw("query", query, () => (query ? [make("h2", "", query.title)] : []));
  redraw("latest", recaps, () => recaps.map((recap) => recapOf(recap)));
  const isIdle = !(head.cards || head.count || query || recaps.length);
  byId("deal").parentElement?.classList.toggle("idle", isIdle);
  showHead(head, sections);
  fitDeal();
  stayAwake();
});
