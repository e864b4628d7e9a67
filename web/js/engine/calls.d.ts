// The requests that web/binding answers. Moves are in coordinates, and times in milliseconds.

export type Side = "white" | "black";

export interface Start {
  variant: string;
  areas?: string | null;
  fen?: string | null;
}

export interface Game extends Start {
  moves: string;
}

export interface Variant {
  name: string;
  isProgressive: boolean;
  hasMateFinder: boolean;
  hasAreas: boolean;
  hasBook: boolean;
  dataFile: string | null;
}

export interface View {
  start: Game;
  placement: string;
  /** At the start of the series under way. */
  fen: string;
  areas: string[];
  side: Side;
  number: number;
  movesMade: number;
  movesLeft: number;
  legal: string[];
  /** The compulsory captures, in words. */
  captures: string | null;
  check: string | null;
  outcome: { score: string; winner: Side | null; reason: string } | null;
}

export interface Step {
  move: string;
  name: string;
  side: Side;
  number: number;
  opensTurn: boolean;
}

export interface Entry {
  move: string;
  marks: number[];
  comment: string;
  variations: Entry[][];
}

export interface Annotated {
  start: Game;
  tags: [string, string][];
  comment: string;
  line: Entry[];
  result: string | null;
}

export interface ReadGame {
  title: string | null;
  game?: Annotated;
  warnings?: string[];
  error?: string;
}

/** A proven value with no winner is a draw. `within` counts the turns of both sides. */
export interface Value {
  isProven: boolean;
  winner?: Side;
  within?: number;
  estimate?: string | null;
}

export interface Search {
  game: Game;
  movetime: number;
  purpose?: "play" | "analyse" | "solve";
  /** The time left, and the increment. */
  clock?: [number, number];
  level?: number;
  lines?: number;
  withBook?: boolean;
}

export interface Line {
  value: Value;
  isSafe: boolean | null;
  turn: string[];
  steps: Step[];
}

export interface Report {
  value: Value;
  lines: Line[];
  depth: number;
  nodes: number;
  seconds: number;
}

export interface TurnReview {
  length: number;
  value: Value;
  /** What White can expect after the turn, from 0 to 1. */
  points: number | null;
  sign: string;
  sentence: string;
  better: string[];
  refutation: string[];
}

export interface BookPage {
  value: Value;
  best: string[] | null;
  /** The turns that lose, the toughest first. */
  lost: { turn: string[]; name: string; within: number }[];
  lostCount: number;
}

/** For each call: its request, its answer, and what it reports on the way. */
export interface Calls {
  catalogue: [null, { variants: Variant[]; layouts: string[]; marks: (string | null)[]; book: string }, never];
  view: [Game, View, never];
  steps: [{ game: Game; text: string }, Step[], never];
  canWin: [Game, Side[], never];
  read: [{ game: Game; text: string }, { games: ReadGame[]; hasMore: boolean }, never];
  pgn: [Annotated, string, never];
  prose: [string, string | null, never];
  fairStart: [{ game: Game; seed: number }, Game, never];
  search: [Search, Report, Report];
  mate: [Search, { exists: boolean | null; steps: Step[]; isShortest: boolean; isItalian: boolean }, never];
  threat: Calls["mate"];
  review: [Search, TurnReview[], number];
  bench: [string, { nodes: number; seconds: number }, never];
  lookUp: [Game, BookPage, never];
  toughest: [Game, string[] | null, never];
  mainLine: [Game, string[][], never];
  check: [
    Game,
    { value: Value; proofs: number; positions: number; faults: string[] },
    { checked: number; total: number },
  ];
}
