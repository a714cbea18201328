const COLOURS = { red: "rouge", yellow: "jaune", green: "vert", blue: "bleu" };
const name = (colour) => COLOURS[colour][0].toUpperCase() + COLOURS[colour].slice(1);
const figure = (piece) => (piece === "pirate" ? "le pirate" : `le marin ${COLOURS[piece]}`);
const list = (items, type) => new Intl.ListFormat("fr", { type }).format(items);
const either = (choices) =>
  list(
    choices.filter((c) => c !== "ok").map((c) => (c === "pirate" ? "le crâne pour 5" : c)),
    "disjunction",
  );
const gems = (count) => `${count} joyau${count > 1 ? "x" : ""}`;

export default {
  name,
  otherLanguage: "English",
  phases: {
    offline: () => "Le jeu ne répond pas. Si tu l’as arrêté, relance pirateboard play.",
    off: () => "Le plateau est éteint : allume-le dans l’atelier.",
    unplugged: () => "Le plateau ne répond pas : vérifie son câble.",
    error: (s) => `Le plateau ne peut pas jouer : ${s.error}`,
    calibrate: () => "Le plateau apprend à connaître ses pions : suis ses lumières.",
    settings: () => "Appuie sur 1 à 4 ou sur le crâne pour changer un réglage, puis sur OK.",
    setup: (s) =>
      s.players.length < 2
        ? "Appuie sur une couleur par joueur, deux au moins."
        : "Appuie sur OK pour lever l’ancre, ou sur une couleur pour entrer ou sortir.",
    roll: (s) => `${name(s.turn)}, appuie sur OK pour lancer le dé.`,
    move: (s) =>
      s.die === "pirate"
        ? `${name(s.turn)}, tu as fait le pirate : déplace-le sur une lumière blanche.`
        : `${name(s.turn)}, tu as fait ${s.die} : déplace ton marin sur une lumière blanche.`,
    stow: (s) =>
      `${name(s.turn)}, cache ton joyau dans ton coffre : appuie sur ${either(s.choices)}, et retiens bien.`,
    turn_chest: (s) =>
      `${name(s.turn)}, tourne le coffre ${COLOURS[s.inspected]} : appuie sur ${either(s.choices)} pour autant de quarts de tour.`,
    open_chest: (s) =>
      `${name(s.inspected)}, montre au pirate le côté vide de ton coffre : appuie sur ${either(s.choices)}.`,
    count_gems: (s) =>
      `${name(s.inspected)}, ouvre un côté de ton coffre et appuie sur le nombre de joyaux, ou sur OK s’il est vide.`,
    hide_gem: (s) =>
      `${name(s.turn)}, remets le joyau ${COLOURS[s.inspected]} dans une cachette allumée : appuie sur ${either(s.choices)}.`,
    pick_chest: (s) =>
      `${name(s.turn)}, appuie sur la couleur d’un coffre à tourner, ou sur OK pour aucun.`,
    confirm: (s) =>
      `Appuie sur OK pour ${{ abandon: "abandonner la partie", undo: "revenir avant l’ouverture du coffre", calibrate: "refaire l’étalonnage" }[s.confirm]}, ou sur un autre bouton pour annuler.`,
    won: (s) => `${name(s.winner)} a gagné ! Appuie sur OK pour rejouer.`,
  },
  news: {
    pass: (e) => `${name(e.player)} ne pouvait pas avancer.`,
    found: (e) => `Le pirate a trouvé ${gems(e.gems)} !`,
    empty: () => "Le pirate n’a rien trouvé !",
    aboard: (e) => `${name(e.player)} a ${gems(e.gems)} à bord.`,
    stow: (e) => `${name(e.player)} a pris un joyau.`,
    turn_chest: (e) => `Le coffre ${COLOURS[e.chest]} tourne de ${e.quarters}/4 vers la droite.`,
    faulty: (e) => `Le capteur de ${e.space} est en panne.`,
  },
  putBack: (piece, space, mayGoOn) =>
    `Remets ${figure(piece)} où sa couleur clignote (${space})${mayGoOn ? ", ou sur une lumière blanche" : ""}.`,
  misplaced: (spaces) => `Replace les pions sur ${list(spaces)}, comme le montrent les lumières.`,
  disagree: (spaces) =>
    `Le plateau lit mal ${list(spaces)} : dis-lui que les pions sont bien placés.`,
  offer: (space) =>
    `Appuie sur OK pour t’arrêter sur ${space}, ou sur un chiffre pour une autre lumière.`,
  moveForBoard: (s, piece) =>
    `Le plateau a fait ${s.die === "pirate" ? "le pirate" : s.die} : déplace pour lui ${figure(piece)} sur la lumière blanche.`,
  boardThinks: (colour) =>
    `Le plateau joue le ${COLOURS[colour]} : attends, ou appuie sur OK pour le presser.`,
  piece: (piece, space, held) =>
    `${figure(piece)}, ${space ? `${held ? "au-dessus de" : "sur"} ${space}` : "hors du chemin"}`,
  moveTo: (piece, space) => `Déplacer ${figure(piece)} sur ${space}`,
  button: (b) =>
    ({
      1: "1, rouge",
      2: "2, jaune",
      3: "3, vert",
      4: "4, bleu",
      pirate: "Crâne, ou 5",
      ok: "OK",
      undo: "Annuler",
    })[b],
  score: (colour, g, byBoard) =>
    `${name(colour)}${byBoard ? " (plateau)" : ""} : ${g.aboard} à bord, ${g.chest} dans le coffre`,
  seat: (colour, playing, byBoard) =>
    `${name(colour)} : ${byBoard ? "le plateau" : playing ? "joue" : "libre"}`,
  giveSeat: "Le plateau joue",
  takeSeat: "Libérer la place",
  tidy: "Remettre les pions",
  overrule: "Les pions sont bien placés",
  byButtons: "Jouer le coup aux boutons",
  leaveGem: "Laisser le joyau",
  newGame: "Nouvelle partie",
  board: "L’île",
  buttons: "Les boutons du plateau",
  crew: "Joueurs",
  help: "Comment jouer",
  rules: [
    "Va chercher ton joyau dans chaque cachette numérotée, et rapporte-les à la baie. Le premier qui les a tous à bord gagne.",
    "Lance le dé, puis fais glisser ton marin sur une lumière blanche, ou touche-la. Le pirate barre le passage.",
    "Ton coffre a deux côtés allumés. Mets tous tes joyaux du même côté, et retiens lequel.",
    "Avec la croix violette, tu déplaces le pirate. S’il rencontre un rival, tu tournes son coffre et il en ouvre un côté. Les joyaux trouvés repartent.",
    "Les joyaux arrivés à la baie sont à l’abri.",
  ],
  keys: "Touches : 1 à 5, O pour OK, U pour annuler. Tab jusqu’à une case allumée, puis Entrée ; ou Tab jusqu’à un pion, Entrée, flèches, Entrée.",
  card: "Une fiche en images à imprimer",
  settings: "Réglages",
  sound: "Son",
  strength: "Le plateau joue",
  easy: "comme un enfant",
  hard: "pour gagner",
  brightness: "Luminosité",
  nextGame: "Dès la prochaine partie :",
  arrows: "Les flèches tournent un coffre",
  chests: "Coffres",
  lights: "lumineux",
  wooden: "en bois",
  quarters: "Quarts de tour au plus",
  budget: "Courant des lumières, mA",
  workshop: "Atelier",
  power: "Alimentation",
  fault: "Panne",
  place: "Où",
  everywhere: "partout",
  break: "Casser",
  repair: "Tout réparer",
  levels: "Niveau des capteurs, en pions",
  log: "Journal série",
};
