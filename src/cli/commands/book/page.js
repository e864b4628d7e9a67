
const byId = (id) => document.getElementById(id);
const start = JSON.parse(byId("start").textContent);
const answers = new Map(byId("answers").textContent.split("\n").map((line) => [line.slice(0, 12), line.slice(12)]));
/** @type {SVGSVGElement} */
const board = document.querySelector("figure svg");

function hash(text) {
  const step = (sum, letter) => BigInt.asUintN(64, (sum ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  return ([...text].reduce(step, 0xcbf29ce484222325n) >> 16n).toString(16).padStart(12, "0");
}

// A state is the position, the FEN at the start of its series, the turns made on this page, and what is proven: for each
// side that has a strategy, whether it is White and whether the strategy wins.
function after(state, text) {
  const move = legalMoves(state.position).find((legal) => coordinates(legal) === text);
  const [position, turns] = [play(state.position, move), [...state.turns]];
  const goesOn = turns.at(-1)?.series === state.position.series;
  const turn = goesOn ? turns.pop() : { series: state.position.series, moves: [] };
  turns.push({ ...turn, moves: [...turn.moves, { ...move, name: algebraic(state.position, move) }] });
  return { ...state, position, turns, fen: position.made ? state.fen : writeFen(position) };
}

const afterAll = (state, moves) => moves.reduce(after, state);
const blank = { position: readFen(start.fen), fen: start.fen, turns: [], claims: start.claims };
const first = { ...afterAll(blank, start.moves.split(",").filter(Boolean)), turns: [] };
const isTurnDue = ({ position }) => position.made === (position.series === first.position.series ? first.position.made : 0);

// The proven turn of the side to move. It has no moves in an ending that the other side cannot win.
function answerTo(state) {
  const entry = isTurnDue(state) && answers.get(hash(state.fen));
  if (!entry) return null;
  const square = (letter) => squareName(letter.charCodeAt(0) - 48);
  const write = (move) => square(move[0]) + square(move[1]) + (move[2] ? PROMOTIONS[move.charCodeAt(2) - 113] : "");
  return { wins: entry[0] === "w", moves: (entry.slice(1).match(/[0-o]{2}[q-u]?/g) ?? []).map(write) };
}

function answered(state) {
  const { wins, moves } = answerTo(state);
  const white = whiteMoves(state.position);
  const claims = [...state.claims.filter(([side]) => side !== white && !wins), [white, wins]];
  return { ...afterAll(state, moves), claims, isEnding: !moves.length };
}

// A side keeps its claim only by its proven turn, and the other side answers if it can.
function tried(state, moves) {
  const next = { ...afterAll(state, moves), isEnding: false };
  const [mover, answer] = [whiteMoves(state.position), answerTo(state)];
  const proven = answer ? answer.moves.length && afterAll(state, answer.moves).fen : state.proven;
  if (next.position.made) return { ...next, proven };
  const claims = next.claims.filter(([side]) => side !== mover || proven === next.fen);
  const ended = { ...next, claims, proven: null };
  return answerTo(ended) && !outcome(next.position) ? answered(ended) : ended;
}

let [states, picked] = [[first], null];

function go(state) {
  states.push(state);
  show();
}

function element(tag, text, action) {
  return Object.assign(document.createElement(tag), { textContent: text, onclick: action });
}

function names(state, moves) {
  return afterAll({ ...state, turns: [] }, moves).turns[0].moves.map((move) => move.name).join(" ");
}

function verdict(state, lists) {
  const { position, claims } = state;
  const words = ([white, wins]) => `${white ? "White" : "Black"} ${wins ? "wins" : "does not lose"}`;
  if (outcome(position)) return [outcome(position)];
  if (lists) return [`This position: ${lists.result}. ${lists.lost} of ${lists.all} turns are proven to lose.`];
  if (state.isEnding) return ["A bishop that can never be taken keeps its side from winning, so the proof ends here."];
  if (!claims.length) return [position.made ? "Finish the turn to see what is proven." : "This page knows nothing of this position."];
  const text = `Proven: ${claims.length > 1 ? "a draw" : words(claims[0])}.`;
  const isMissing = claims.some(([white]) => white === whiteMoves(position)) && isTurnDue(state) && !answerTo(state);
  if (!isMissing) return [text];
  return [`${text} The answer did not fit into this page. For a page from here:`, element("code", `slavina book --html --fen "${state.fen}"`)];
}

function draw({ position, turns }, moves) {
  const place = (square) => [100 * (square % 8), 700 - 100 * (square >> 3)];
  const man = (letter, square) => {
    const [x, y] = place(square);
    return letter && `<use href="#${isWhite(letter) ? "w" : "b"}${letter.toLowerCase()}" x="${x}" y="${y}"/>`;
  };
  const arrow = ({ from, to }, index) => {
    const [[x, y], [toX, toY]] = [from, to].map((square) => place(square).map((edge) => edge + 50));
    const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x) * 180 / Math.PI];
    const [midX, midY] = [x + .42 * (toX - x), y + .42 * (toY - y)];
    return `<path d="M8-6H${length - 40}v-11l28 17-28 17v-11H8z" transform="translate(${x} ${y})rotate(${angle})" fill="#0a6b3d" opacity=".8"/>
      <circle cx="${midX}" cy="${midY}" r="16" fill="#fff" stroke="#0a6b3d" stroke-width="3"/>
      <text x="${midX}" y="${midY + 7.5}" font-size="21" font-weight="bold">${index + 1}</text>`;
  };
  const isForced = moves[0]?.takes;
  const marked = picked === null ? moves.filter(() => isForced).map((move) => move.from) : [picked, ...moves.map((move) => move.to)];
  const mark = (square) => `<path d="M${place(square)}h100v100h-100z" fill="#e8c93a" opacity=".6"/>`;
  board.querySelector(".marks").innerHTML = [...new Set(marked)].map(mark).join("");
  board.querySelector(".men").innerHTML = position.men.map(man).join("");
  board.querySelector(".arrows").innerHTML = (turns.at(-1)?.moves ?? []).map(arrow).join("");
}

function randomTurn(state) {
  const moves = [];
  for (let { position } = state; position.series === state.position.series && !outcome(position);) {
    const legal = legalMoves(position);
    moves.push(legal[Math.floor(Math.random() * legal.length)]);
    position = play(position, moves.at(-1));
  }
  return moves.map(coordinates);
}

function show(square = null) {
  picked = square;
  const state = states.at(-1);
  const [{ position }, isOver] = [state, !!outcome(state.position)];
  const moves = isOver ? [] : legalMoves(position).filter((move) => picked === null || move.from === picked);
  const [lists, hasAnswer] = [isTurnDue(state) && start.lists[state.fen], answerTo(state)?.moves.length];
  draw(state, moves);
  byId("status").replaceChildren(...verdict(state, lists));
  const turns = state.turns.map((turn) => `${turn.series}. ${turn.moves.map((move) => move.name).join(" ")}`);
  byId("score").replaceChildren(...[start.line, ...turns].map((line) => element("span", line)));

  const open = (lists?.open ?? []).map(([turn, known]) => {
    const label = names(state, turn.split(",")) + (known === "open" ? "" : `: ${known}`);
    return element("button", label, () => go(tried(state, turn.split(","))));
  });
  const list = document.createElement("div");
  list.append(...open.sort((a, b) => a.textContent.localeCompare(b.textContent)));
  byId("open").replaceChildren(...open.length ? [element("h2", "Turns that are not refuted"), list] : []);

  const side = whiteMoves(position) ? "White" : "Black";
  byId("due").textContent = isOver ? "" : `${side} to play move ${position.made + 1} of ${position.series}`;
  const button = (move) => element("button", algebraic(position, move), () => go(tried(state, [coordinates(move)])));
  byId("moves").replaceChildren(...moves.map(button).sort((a, b) => a.textContent.localeCompare(b.textContent)));
  byId("go").textContent = hasAnswer ? "Play the proven turn" : "Try a random turn";
  byId("go").onclick = () => go(hasAnswer ? answered(state) : tried(state, randomTurn(state)));
  byId("go").toggleAttribute("disabled", isOver);
  byId("back").toggleAttribute("disabled", states.length === 1);
}

// A promotion has five moves to one square, and is chosen with the buttons.
board.onclick = ({ clientX, clientY }) => {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  const state = states.at(-1);
  const square = Math.min(x, y) < 0 || Math.max(x, y) >= 800 ? null : Math.floor(x / 100) + 56 - 8 * Math.floor(y / 100);
  const legal = outcome(state.position) ? [] : legalMoves(state.position);
  const chosen = legal.filter((move) => move.from === picked && move.to === square);
  if (chosen.length === 1) go(tried(state, chosen.map(coordinates)));
  else if (!chosen.length) show(square !== picked && legal.some((move) => move.from === square) ? square : null);
};
byId("back").onclick = () => {
  states.pop();
  show();
};
byId("restart").onclick = () => {
  states = [first];
  show();
};
show();
