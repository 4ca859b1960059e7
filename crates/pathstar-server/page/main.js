// Puts the page together.

import { ask } from "./api.js";
import { App } from "./app.js";
import { button, complain, dismiss, element, notify, select } from "./dom.js";
import { setUpEditing } from "./editing.js";
import { openFiles, setUpFiles, settingsFor, toBoard } from "./files.js";
import { setUpInspector } from "./inspector.js";
import { fromFragment, toFragment } from "./link.js";
import { GRID_PRESETS, preset, towns } from "./presets.js";
import { setUpSettings } from "./settings.js";
import { readColours, setUpTheme } from "./theme.js";
import { setUpTimeline } from "./timeline.js";
import { setUpTour } from "./tour.js";

const GRAPH_PRESET = "Towns (a graph)";

/** @param {App} app */
function setUpMapMenu(app) {
  const menu = select("preset");
  menu.onchange = () => {
    if (menu.value === GRAPH_PRESET) openFiles(app, towns(), { undirected: true });
    else app.open(preset(menu.value));
  };
  app.on("board", () => {
    const { name, kind, summary, note } = app.board;
    // The map on show is an entry of its own, so that choosing its preset again starts afresh.
    const shown = Object.assign(new Option(name, "", true, true), { hidden: true });
    menu.replaceChildren(shown, ...[...GRID_PRESETS, GRAPH_PRESET].map((each) => new Option(each)));
    element("summary").textContent = note ? `${summary} · ${note}` : summary;
    document.body.dataset.kind = kind;
    document.title = `${name} · pathstar`;
  });
}

/** @param {App} app */
function setUpComparing(app) {
  button("compare").onclick = () => {
    // Side B starts as side A with one thing changed.
    const [{ settings }, second] = app.allPanes;
    second.settings = {
      ...settings,
      algorithm: settings.algorithm === "astar" ? "greedy" : "astar",
    };
    app.compare(!app.isComparing);
  };
  for (const pane of app.allPanes) button(`side-${pane.letter}`).onclick = () => app.activate(pane);
  app.on("settings", () => {
    button("compare").ariaPressed = `${app.isComparing}`;
    document.body.classList.toggle("comparing", app.isComparing);
    for (const pane of app.allPanes)
      button(`side-${pane.letter}`).ariaPressed = `${pane === app.active}`;
  });
}

/** @param {App} app */
function setUpSharing(app) {
  const share = async () => {
    history.replaceState(
      null,
      "",
      await toFragment(
        app.board,
        app.panes.map((pane) => pane.settings),
      ),
    );
    const isCopied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    notify(
      isCopied
        ? "Link copied. It opens this scene wherever pathstar serves at this address."
        : "The address bar now holds a link to this scene.",
    );
  };
  button("share").onclick = () => share().catch(complain);
  onhashchange = () =>
    fromFragment(location.hash).then(
      (scene) => scene && app.open(scene.board, scene.panes),
      complain,
    );
}

async function start() {
  button("notice-close").onclick = dismiss;
  const [given, shared] = await Promise.all([
    ask("start"),
    fromFragment(location.hash).catch(complain),
  ]);
  if (given.problem) complain(given.problem);
  const app = new App(shared?.board ?? (given.kind ? toBoard(given) : preset("Rooms")));
  setUpTheme(() => {
    app.colours = readColours();
    app.redraw();
  });
  setUpMapMenu(app);
  setUpComparing(app);
  setUpSharing(app);
  setUpSettings(app);
  setUpEditing(app);
  setUpInspector(app);
  setUpFiles(app, given.maxUploadBytes);
  setUpTour(app, setUpTimeline(app));
  app.show(app.board, shared?.panes ?? settingsFor(given, app));
}

start().catch(complain);
