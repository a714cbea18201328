const name = (colour) => colour[0].toUpperCase() + colour.slice(1);
const figure = (piece) => (piece === "pirate" ? "the pirate" : `the ${piece} sailor`);
const list = (items, type) => new Intl.ListFormat("en-GB", { type }).format(items);
const either = (choices) =>
  list(
    choices.filter((c) => c !== "ok").map((c) => (c === "pirate" ? "the skull for 5" : c)),
    "disjunction",
  );
const gems = (count) => `${count} gem${count === 1 ? "" : "s"}`;

export default {
  name,
  otherLanguage: "Français",
  phases: {
    offline: () => "The game is not answering. If you stopped it, run pirateboard play again.",
    off: () => "The board is off: switch it on in the workshop.",
    unplugged: () => "The board is not answering: check its cable.",
    error: (s) => `The board cannot play: ${s.error}`,
    calibrate: () => "The board is learning its pieces: follow its lights.",
    settings: () => "Press 1 to 4 or the skull to change a setting, then OK.",
    setup: (s) =>
      s.players.length < 2
        ? "Press a colour for each player, two at least."
        : "Press OK to set sail, or a colour to join or leave.",
    roll: (s) => `${name(s.turn)}, press OK to roll the die.`,
    move: (s) =>
      s.die === "pirate"
        ? `${name(s.turn)}, you rolled the pirate: move him to a white light.`
        : `${name(s.turn)}, you rolled ${s.die}: move your sailor to a white light.`,
    stow: (s) =>
      `${name(s.turn)}, hide your gem in your chest: press ${either(s.choices)}, and remember which.`,
    turn_chest: (s) =>
      `${name(s.turn)}, turn ${s.inspected}'s chest: press ${either(s.choices)} for that many quarter turns.`,
    open_chest: (s) =>
      `${name(s.inspected)}, show the pirate the empty side of your chest: press ${either(s.choices)}.`,
    count_gems: (s) =>
      `${name(s.inspected)}, open one side of your chest and press how many gems it holds, or OK for none.`,
    hide_gem: (s) =>
      `${name(s.turn)}, put ${s.inspected}'s gem back in a lit hideout: press ${either(s.choices)}.`,
    pick_chest: (s) => `${name(s.turn)}, press the colour of a chest to turn, or OK for none.`,
    confirm: (s) =>
      `Press OK to ${{ abandon: "give up this game", undo: "go back past the opened chest", calibrate: "calibrate again" }[s.confirm]}, or any other button to cancel.`,
    won: (s) => `${name(s.winner)} wins! Press OK for a new game.`,
  },
  news: {
    pass: (e) => `${name(e.player)} had no way to go.`,
    found: (e) => `The pirate found ${gems(e.gems)}!`,
    empty: () => "The pirate found nothing!",
    aboard: (e) => `${name(e.player)} has ${gems(e.gems)} aboard.`,
    stow: (e) => `${name(e.player)} took a gem.`,
    turn_chest: (e) => `${name(e.chest)}'s chest turns ${e.quarters}/4 clockwise.`,
    faulty: (e) => `The sensor of ${e.space} is faulty.`,
  },
  putBack: (piece, space, mayGoOn) =>
    `Put ${figure(piece)} ${mayGoOn ? "on a white light, or " : ""}back where its colour blinks (${space}).`,
  misplaced: (spaces) => `Put the pieces right on ${list(spaces)}, as the lights show.`,
  disagree: (spaces) => `The board misreads ${list(spaces)}: tell it that the pieces are right.`,
  offer: (space) => `Press OK to end on ${space}, or a number for another light.`,
  moveForBoard: (s, piece) =>
    `The board rolled ${s.die === "pirate" ? "the pirate" : s.die}: move ${figure(piece)} to the white light for it.`,
  boardThinks: (colour) => `The board is playing ${colour}: wait, or press OK to hurry it.`,
  piece: (piece, space, held) =>
    `${figure(piece)}, ${space ? `${held ? "held over" : "on"} ${space}` : "off the path"}`,
  moveTo: (piece, space) => `Move ${figure(piece)} to ${space}`,
  button: (b) =>
    ({
      1: "1, red",
      2: "2, yellow",
      3: "3, green",
      4: "4, blue",
      pirate: "Skull, or 5",
      ok: "OK",
      undo: "Undo",
    })[b],
  score: (colour, g, byBoard) =>
    `${name(colour)}${byBoard ? " (board)" : ""}: ${g.aboard} aboard, ${g.chest} in the chest`,
  seat: (colour, playing, byBoard) =>
    `${name(colour)}: ${byBoard ? "the board" : playing ? "playing" : "free"}`,
  giveSeat: "Let the board play",
  takeSeat: "Free the seat",
  tidy: "Put the pieces back",
  overrule: "The pieces are right",
  byButtons: "Enter the move by buttons",
  leaveGem: "Leave the gem",
  newGame: "New game",
  board: "The island",
  buttons: "The board's buttons",
  crew: "Players",
  help: "How to play",
  rules: [
    "Fetch your gem from every numbered hideout, and bring them to the bay. The first with all aboard wins.",
    "Roll, then drag your sailor to a white light, or just tap the light. You cannot pass the pirate.",
    "Your chest has two lit sides. Keep all your gems in one, and remember which.",
    "Roll the purple cross, and you move the pirate. If he meets a rival, you turn their chest and they open one side. Gems found go back.",
    "Gems that reach the bay are safe.",
  ],
  keys: "Keys: 1 to 5, O for OK, U for undo. Tab to a lit dish and press Enter; or Tab to a piece, Enter, arrows, Enter.",
  card: "A picture card to print",
  settings: "Settings",
  sound: "Sound",
  strength: "The board plays",
  easy: "like a child",
  hard: "to win",
  brightness: "Brightness",
  nextGame: "From the next game:",
  arrows: "Arrows turn a chest",
  chests: "Chests",
  lights: "lights",
  wooden: "wooden",
  quarters: "Most quarter turns",
  budget: "Current for light, mA",
  workshop: "Workshop",
  power: "Power",
  fault: "Fault",
  place: "Where",
  everywhere: "everywhere",
  break: "Break it",
  repair: "Repair all",
  levels: "Sensor levels, in pieces",
  log: "Serial log",
};
