/** The first view: one Play button, and beside it whatever can be changed. */
import { art, makeCard, titleOf } from "./cards.js";
import { byId, input, make, offer, select, write } from "./dom.js";
import { catalogue, order } from "./link.js";

const FANNED = 5;
const USUAL_PLAYERS = 5;

/** @type {string[]} */
let deck = [];

const game = () => catalogue.games[select("game").value];
const players = () => deck.length - game().center;
/** @param {string} role */
const copies = (role) => deck.filter((card) => card === role).length;

export function setUpStart() {
  write(byId("credit"), catalogue.credit);
  input("name").maxLength = catalogue.longestName;
  select("game").onchange = chooseGame;
  select("build").onchange = () => suggestDeck(players());
  select("players").onchange = () => suggestDeck(Number(select("players").value));
  byId("back").onclick = () => showStart(false);
  byId("plan").onsubmit = (event) => {
    event.preventDefault();
    order("play", { plan: plan() });
  };
  chooseGame();
}

/** @param {boolean} isShown */
export function showStart(isShown, canGoBack = false) {
  byId("start").hidden = !isShown;
  byId("game-view").hidden = isShown;
  byId("back").hidden = !canGoBack;
  write(byId("plan-fault"), "");
  byId(isShown ? "play" : "hint").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function plan() {
  const options = [...byId("options").querySelectorAll("input")].filter((box) => box.checked);
  const fields = ["game", "build", "moves", "pace", "role", "name"];
  return {
    ...Object.fromEntries(fields.map((id) => [id, input(id).value])),
    deck,
    options: options.map((box) => box.value),
  };
}

function chooseGame() {
  byId("options").replaceChildren(
    ...Object.entries(game().options).map(([value, label]) => {
      const box = make("input", { type: "checkbox", value });
      return make("label", { className: "switch" }, box, label);
    }),
  );
  byId("deck-editor").replaceChildren(...Object.keys(game().box).map(counterFor));
  suggestDeck(Number(select("players").value) || USUAL_PLAYERS);
}

function headCounts() {
  const pods = catalogue.builds[select("build").value].pods;
  return Object.keys(game().decks)
    .map(Number)
    .filter((count) => count <= pods);
}

/** @param {number} wanted */
function suggestDeck(wanted) {
  const [nearest] = headCounts().sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  deck = [...game().decks[nearest]];
  showDeck();
}

/** @param {string} role */
function counterFor(role) {
  const title = titleOf(role);
  const fewer = make("button", { type: "button", ariaLabel: `One ${title} fewer` }, "−");
  const more = make("button", { type: "button", ariaLabel: `One ${title} more` }, "+");
  fewer.onclick = () => {
    if (copies(role)) deck.splice(deck.indexOf(role), 1);
    showDeck();
  };
  more.onclick = () => {
    const isFull = players() >= Math.max(...headCounts());
    if (copies(role) < (game().box[role] ?? Infinity) && (!isFull || !copies(role)))
      deck.push(role);
    showDeck();
  };
  const does = catalogue.roles[role].does[select("game").value];
  const row = make(
    "li",
    { title: does },
    art(role),
    make("span", {}, title),
    fewer,
    make("output"),
    more,
  );
  row.dataset.role = role;
  return row;
}

function showDeck() {
  for (const row of byId("deck-editor").querySelectorAll("li")) {
    const count = copies(row.dataset.role ?? "");
    row.classList.toggle("unused", count === 0);
    write(/** @type {HTMLElement} */ (row.querySelector("output")), String(count));
  }
  const roles = [...new Set(deck)];
  const counts = [...new Set([...headCounts(), players()])].sort((a, b) => a - b);
  offer(
    select("players"),
    counts.map((count) => [count, String(count)]),
    String(players()),
  );
  offer(select("role"), [["", "Shuffled"], ...roles.map(roleChoice)]);
  const hasCards = select("game").value === "one-night" && select("build").value === "full";
  if (hasCards === select("moves").disabled) select("moves").value = hasCards ? "cards" : "buttons";
  select("moves").disabled = !hasCards;
  const gameName = select("game").selectedOptions[0].text;
  write(byId("summary"), `${gameName} Werewolf, for you and ${Math.max(0, players() - 1)} bots`);
  write(byId("plan-fault"), "");
  fanOut(roles);
}

/**
 * @param {string} role
 * @returns {[string, string]}
 */
const roleChoice = (role) => [role, titleOf(role)];

/** @param {string[]} roles */
function fanOut(roles) {
  const shown = roles.filter((role) => role !== "werewolf").slice(0, FANNED - 1);
  if (roles.includes("werewolf")) shown.splice(Math.floor(shown.length / 2), 0, "werewolf");
  if (byId("fan").dataset.roles === String(shown)) return;
  byId("fan").dataset.roles = String(shown);
  byId("fan").replaceChildren(
    ...shown.map((role, index) => {
      const card = makeCard(role);
      const turn = index - (shown.length - 1) / 2;
      card.style.setProperty("--turn", String(turn));
      card.style.zIndex = String(FANNED - Math.ceil(Math.abs(turn)));
      return card;
    }),
  );
}
