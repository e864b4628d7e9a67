// The rules of Progressive Giveaway. The page lets its reader make any turn, and those are too many to list for it.
// A test holds these rules against the program's.

/**
 * @typedef {object} Position
 * @property {string[]} men From a1 along the ranks. White's are capital letters, and an empty square is "".
 * @property {number[]} passed Where the mover may take en passant, and inside a series what its own pawns have passed.
 * @property {number} quiet The series in a row without a capture or a pawn move.
 * @property {number} series
 * @property {number} made The moves that have been made in it.
 */

/** @typedef {{from: number, to: number, promotion: string, takes: boolean}} Move */

const ROOK = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const BISHOP = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
const KNIGHT = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
/** @type {Record<string, number[][]>} */
const STEPS = { n: KNIGHT, b: BISHOP, r: ROOK, q: [...ROOK, ...BISHOP], k: [...ROOK, ...BISHOP] };
export const PROMOTIONS = "nbrqk";
const QUIET_SERIES_TO_DRAW = 10;

/** @param {number} square */
export const squareName = (square) => "abcdefgh"[square % 8] + (1 + (square >> 3));
/** @param {string} name */
const readSquare = (name) => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);
/** @param {string} man */
const isWhite = (man) => man < "a";
/** @param {Position} position */
const whiteMoves = (position) => position.series % 2 === 1;
/** @param {Position} position */
export const sideToMove = (position) => (whiteMoves(position) ? "White" : "Black");
/** @param {Move} move */
export const coordinates = (move) => squareName(move.from) + squareName(move.to) + move.promotion;

/**
 * The square so many files and ranks away, or -1 off the board.
 * @param {number} square
 * @param {number[]} step
 */
function stepFrom(square, [files, ranks]) {
  const file = (square % 8) + files;
  const rank = (square >> 3) + ranks;
  return file < 0 || file > 7 || rank < 0 || rank > 7 ? -1 : 8 * rank + file;
}

/**
 * @param {string} fen
 * @returns {Position}
 */
export function readFen(fen) {
  const [placement, , , passed, quiet, series] = fen.split(" ");
  const rows = placement.replace(/\d/g, (count) => " ".repeat(Number(count))).split("/").reverse();
  const men = [...rows.join("")].map((man) => man.trim());
  return { men, passed: (passed.match(/[a-h]\d/g) ?? []).map(readSquare), quiet: +quiet, series: +series, made: 0 };
}

/** @param {Position} position */
export function writeFen(position) {
  const row = (/** @type {number} */ rank) => position.men.slice(8 * rank, 8 * rank + 8).map((man) => man || " ").join("");
  const placement = [7, 6, 5, 4, 3, 2, 1, 0].map(row).join("/").replace(/ +/g, (gap) => `${gap.length}`);
  const passed = position.passed.map(squareName).sort().join("") || "-";
  return `${placement} ${whiteMoves(position) ? "w" : "b"} - ${passed} ${position.quiet} ${position.series}`;
}

/**
 * @param {Position} position
 * @param {number} from
 * @returns {Move[]}
 */
function pawnMoves(position, from) {
  const { men } = position;
  const ahead = whiteMoves(position) ? 1 : -1;
  const home = whiteMoves(position) ? 1 : 6;
  const isPrey = (/** @type {number} */ to) =>
    men[to] ? isWhite(men[to]) !== whiteMoves(position) : !position.made && position.passed.includes(to);
  const takes = [-1, 1].map((files) => stepFrom(from, [files, ahead])).filter(isPrey);
  const pushes = men[from + 8 * ahead] ? [] : [from + 8 * ahead];
  if (pushes.length && from >> 3 === home && !men[from + 16 * ahead]) pushes.push(from + 16 * ahead);
  return [...takes, ...pushes].flatMap((to) => {
    const kinds = to < 8 || to > 55 ? [...PROMOTIONS] : [""];
    return kinds.map((promotion) => ({ from, to, promotion, takes: takes.includes(to) }));
  });
}

/**
 * @param {Position} position
 * @param {number} from
 */
function pieceMoves({ men }, from) {
  const kind = men[from].toLowerCase();
  /** @type {Move[]} */
  const moves = [];
  for (const step of STEPS[kind]) {
    for (let to = stepFrom(from, step); to >= 0; to = stepFrom(to, step)) {
      if (!men[to] || isWhite(men[to]) !== isWhite(men[from])) moves.push({ from, to, promotion: "", takes: !!men[to] });
      if (men[to] || "nk".includes(kind)) break;
    }
  }
  return moves;
}

/** @param {Position} position */
export function legalMoves(position) {
  const moves = position.men.flatMap((man, from) => {
    if (!man || isWhite(man) !== whiteMoves(position)) return [];
    return (man.toLowerCase() === "p" ? pawnMoves : pieceMoves)(position, from);
  });
  return moves.some((move) => move.takes) ? moves.filter((move) => move.takes) : moves;
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function play(position, { from, to, promotion, takes }) {
  const men = [...position.men];
  const man = men[from];
  const isPawn = man.toLowerCase() === "p";
  const ahead = isWhite(man) ? 1 : -1;
  const quiet = takes || isPawn ? 0 : position.quiet + (position.made ? 0 : 1);
  let passed = position.made ? position.passed : [];
  if (isPawn) {
    if (takes && !men[to]) men[to - 8 * ahead] = "";
    passed = passed.filter((square) => square !== from - 8 * ahead);
    if (to - from === 16 * ahead) passed = [...new Set([...passed, from + 8 * ahead])];
  }
  men[from] = "";
  men[to] = (isWhite(man) ? promotion.toUpperCase() : promotion) || man;
  if (position.made + 1 < position.series) return { ...position, men, passed, quiet, made: position.made + 1 };
  const enemyPawn = isWhite(man) ? "p" : "P";
  const canBeTaken = (/** @type {number} */ square) =>
    !men[square] && [-1, 1].some((files) => men[stepFrom(square, [files, ahead])] === enemyPawn);
  return { men, passed: passed.filter(canBeTaken), quiet, series: position.series + 1, made: 0 };
}

/**
 * How the game has ended, if it has.
 * @param {Position} position
 * @returns {{winner: string | null, text: string} | null}
 */
export function outcome(position) {
  for (const winner of ["White", "Black"]) {
    const hasMen = position.men.some((man) => man && isWhite(man) === (winner === "White"));
    if (!hasMen) return { winner, text: `${winner} has no men left, and wins.` };
  }
  const mover = sideToMove(position);
  if (!legalMoves(position).length) return { winner: mover, text: `${mover} has no move, and wins.` };
  const isDrawn = !position.made && position.quiet >= QUIET_SERIES_TO_DRAW;
  return isDrawn ? { winner: null, text: "Ten quiet series make a draw." } : null;
}

/**
 * @param {Position} position
 * @param {Move} move
 */
export function algebraic(position, move) {
  const man = position.men[move.from];
  const from = squareName(move.from);
  const end = (move.takes ? "x" : "") + squareName(move.to) + (move.promotion && "=" + move.promotion.toUpperCase());
  if (man.toLowerCase() === "p") return (move.takes ? from[0] : "") + end;
  const rivals = legalMoves(position)
    .filter((other) => other.to === move.to && other.from !== move.from && position.men[other.from] === man)
    .map((other) => squareName(other.from));
  const [onFile, onRank] = [0, 1].map((part) => rivals.some((rival) => rival[part] === from[part]));
  return man.toUpperCase() + (rivals.length && (onRank || !onFile) ? from[0] : "") + (onFile ? from[1] : "") + end;
}
