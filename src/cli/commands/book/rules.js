"use strict";

// The rules of Progressive Giveaway. Squares count from a1 along the ranks, and White's men are capital letters.

const ROOK = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const BISHOP = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
const KNIGHT = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
const STEPS = { n: KNIGHT, b: BISHOP, r: ROOK, q: [...ROOK, ...BISHOP], k: [...ROOK, ...BISHOP] };
const PROMOTIONS = "nbrqk";
const QUIET_SERIES_TO_DRAW = 10;

const squareName = (square) => "abcdefgh"[square % 8] + (1 + (square >> 3));
const readSquare = (name) => name.charCodeAt(0) - 97 + 8 * (name[1] - 1);
const isWhite = (man) => man < "a";
const whiteMoves = (position) => position.series % 2 === 1;
const coordinates = (move) => squareName(move.from) + squareName(move.to) + move.promotion;

function stepFrom(square, [files, ranks]) {
  const [file, rank] = [square % 8 + files, (square >> 3) + ranks];
  return file < 0 || file > 7 || rank < 0 || rank > 7 ? null : 8 * rank + file;
}

// `passed` holds the squares where the mover may take en passant, and inside a series those that its pawns have passed.
function readFen(fen) {
  const [placement, , , passed, quiet, series] = fen.split(" ");
  const rows = placement.replace(/\d/g, (count) => " ".repeat(count)).split("/").reverse();
  const men = [...rows.join("")].map((man) => man.trim());
  return { men, passed: (passed.match(/[a-h]\d/g) ?? []).map(readSquare), quiet: +quiet, series: +series, made: 0 };
}

function writeFen(position) {
  const row = (rank) => position.men.slice(8 * rank, 8 * rank + 8).map((man) => man || " ").join("");
  const placement = [7, 6, 5, 4, 3, 2, 1, 0].map(row).join("/").replace(/ +/g, (gap) => `${gap.length}`);
  const passed = position.passed.map(squareName).sort().join("") || "-";
  return `${placement} ${whiteMoves(position) ? "w" : "b"} - ${passed} ${position.quiet} ${position.series}`;
}

function pawnMoves(position, from) {
  const { men } = position;
  const [ahead, home] = whiteMoves(position) ? [1, 1] : [-1, 6];
  const isPrey = (to) => men[to] ? isWhite(men[to]) !== whiteMoves(position) : !position.made && position.passed.includes(to);
  const takes = [-1, 1].map((files) => stepFrom(from, [files, ahead])).filter((to) => to !== null && isPrey(to));
  const pushes = men[from + 8 * ahead] ? [] : [from + 8 * ahead];
  if (pushes.length && from >> 3 === home && !men[from + 16 * ahead]) pushes.push(from + 16 * ahead);
  const kinds = (to) => to < 8 || to > 55 ? [...PROMOTIONS] : [""];
  return [...takes, ...pushes].flatMap((to) => kinds(to).map((promotion) => ({ from, to, promotion, takes: takes.includes(to) })));
}

function pieceMoves({ men }, from) {
  const [kind, moves] = [men[from].toLowerCase(), []];
  for (const step of STEPS[kind]) {
    for (let to = stepFrom(from, step); to !== null; to = stepFrom(to, step)) {
      if (!men[to] || isWhite(men[to]) !== isWhite(men[from])) moves.push({ from, to, promotion: "", takes: !!men[to] });
      if (men[to] || "nk".includes(kind)) break;
    }
  }
  return moves;
}

function legalMoves(position) {
  const movesOf = (man, from) => (man.toLowerCase() === "p" ? pawnMoves : pieceMoves)(position, from);
  const moves = position.men.flatMap((man, from) => man && isWhite(man) === whiteMoves(position) ? movesOf(man, from) : []);
  return moves.some((move) => move.takes) ? moves.filter((move) => move.takes) : moves;
}

function play(position, { from, to, promotion, takes }) {
  const [men, man] = [[...position.men], position.men[from]];
  let [passed, quiet] = position.made ? [position.passed, position.quiet] : [[], position.quiet + 1];
  if (man.toLowerCase() === "p") {
    const ahead = isWhite(man) ? 8 : -8;
    if (takes && !men[to]) men[to - ahead] = "";
    passed = to - from === 2 * ahead ? [...new Set([...passed, from + ahead])] : passed.filter((square) => square !== from - ahead);
  }
  if (takes || man.toLowerCase() === "p") quiet = 0;
  [men[from], men[to]] = ["", promotion ? (isWhite(man) ? promotion.toUpperCase() : promotion) : man];
  if (position.made + 1 < position.series) return { ...position, men, passed, quiet, made: position.made + 1 };
  const [pawn, ranks] = isWhite(man) ? ["p", 1] : ["P", -1];
  const canBeTaken = (square) => !men[square] && [-1, 1].some((files) => men[stepFrom(square, [files, ranks])] === pawn);
  return { men, passed: passed.filter(canBeTaken), quiet, series: position.series + 1, made: 0 };
}

// How the game has ended, in words, if it has.
function outcome(position) {
  for (const white of [true, false]) {
    const name = white ? "White" : "Black";
    if (!position.men.some((man) => man && isWhite(man) === white)) return `${name} has no men left, and wins.`;
  }
  if (!legalMoves(position).length) return `${whiteMoves(position) ? "White" : "Black"} has no move, and wins.`;
  return !position.made && position.quiet >= QUIET_SERIES_TO_DRAW ? "Ten quiet series make a draw." : null;
}

function algebraic(position, move) {
  const [man, from] = [position.men[move.from], squareName(move.from)];
  const end = (move.takes ? "x" : "") + squareName(move.to) + (move.promotion && "=" + move.promotion.toUpperCase());
  if (man.toLowerCase() === "p") return (move.takes ? from[0] : "") + end;
  const isRival = (other) => other.to === move.to && other.from !== move.from && position.men[other.from] === man;
  const rivals = legalMoves(position).filter(isRival).map((other) => squareName(other.from));
  const [onFile, onRank] = [0, 1].map((part) => rivals.some((rival) => rival[part] === from[part]));
  return man.toUpperCase() + (rivals.length && (onRank || !onFile) ? from[0] : "") + (onFile ? from[1] : "") + end;
}
