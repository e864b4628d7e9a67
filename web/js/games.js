// What the site calls each game, and its rules in words. Only the engine decides what is legal.

const SERIES = "White makes one move, Black two, White three, and so on. A man may move many times in a series.";
const SERIES_EN_PASSANT =
  "En passant is possible only as the first move of a series, against a pawn that made a double step in the last " +
  "series and then stood still, if the square that it passed is empty.";
const QUIET_SERIES = "Ten series in a row without a capture or a pawn move are a draw.";
const MUST_CAPTURE = "If you can capture, you must. You choose among your captures.";
const PLAIN_KING = "The king is a man like any other: there is no check, and a pawn may promote to a king.";
const LOSING_DRAWS =
  "It is a draw after a third repetition, after fifty moves without a capture or a pawn move, or if only bishops " +
  "are left that can never meet.";
const CHESS_DRAWS =
  "It is a draw at a stalemate, at a third repetition, after fifty moves without a capture or a pawn move, or with " +
  "too few men to mate.";
const PROGRESSIVE_CHESS = [
  "No move may leave your own king in check, so a check must be answered with the first move. Castling is one move.",
  SERIES_EN_PASSANT,
  `If you have no move and are not in check, even inside a series, it is a draw. So it is with too few men to mate. ${QUIET_SERIES}`,
];

/** @type {Record<string, { title: string, aim: string, rules: string[] }>} */
export const GAMES = {
  "progressive-giveaway": {
    title: "Progressive Giveaway",
    aim: "Lose all your men, in turns that grow longer.",
    rules: [
      "You win when you have no men left, or no move when one is due, even inside a series.",
      `${SERIES} No move may be left out.`,
      "At every move: if you can capture, you must. You choose among your captures.",
      `The men move as in chess, without castling. ${PLAIN_KING}`,
      SERIES_EN_PASSANT,
      QUIET_SERIES,
    ],
  },
  guschess: {
    title: "Guschess",
    aim: "Chess with walled areas, inside which a man may step freely.",
    rules: [
      "All of chess holds, and you win by mate. The walls stop nothing.",
      "As your move, a man in a walled area may instead step to any empty square of that area. So a pawn can go " +
        "sideways or back, and a bishop can change its colour.",
      "Such a step never captures. It may give check or block one.",
      "A pawn on its second rank may always make the double step. It promotes if it steps to the last rank, and may " +
        "not step to its own first.",
      `${CHESS_DRAWS} A pawn's move inside an area does not count.`,
    ],
  },
  chess: {
    title: "Chess",
    aim: "The usual game.",
    rules: [
      "You win by mate: the enemy king is attacked, and no move saves it. No move may leave your own king attacked.",
      "A rook moves along ranks and files, a bishop along diagonals, a queen along both, and a king one square. A " +
        "knight jumps two squares one way and one the other.",
      "A pawn goes one square ahead, or two from its start, and captures one square diagonally ahead, also en " +
        "passant. On the last rank it promotes.",
      "To castle, move the king two squares towards a rook. Neither may have moved, and the king may not leave, " +
        "cross or enter check.",
      CHESS_DRAWS,
    ],
  },
  antichess: {
    title: "Antichess",
    aim: "Lose all your men. Capture is compulsory.",
    rules: [
      "You win when you have no men left, or no move.",
      MUST_CAPTURE,
      `The men move as in chess, without castling. ${PLAIN_KING}`,
      LOSING_DRAWS,
    ],
  },
  giveaway: {
    title: "Giveaway",
    aim: "Antichess with castling.",
    rules: [
      "You win when you have no men left, or no move.",
      MUST_CAPTURE,
      `The men move as in chess, and you may castle even across attacked squares. ${PLAIN_KING}`,
      LOSING_DRAWS,
    ],
  },
  suicide: {
    title: "Suicide",
    aim: "Antichess in which the side with fewer men wins a stalemate.",
    rules: [
      "You win when you have no men left. If the side to move has no move, the side with fewer men wins, and equal " +
        "numbers draw.",
      MUST_CAPTURE,
      `The men move as in chess, without castling. ${PLAIN_KING}`,
      LOSING_DRAWS,
    ],
  },
  "progressive-italian": {
    title: "Italian Progressive",
    aim: "Chess in turns that grow longer. Only the last move of a series may check.",
    rules: [
      `You win by mate, and the men move as in chess. ${SERIES}`,
      "Only the last move of a series may give check. If every way out of a check would itself check too early, " +
        "that is mate too.",
      ...PROGRESSIVE_CHESS,
    ],
  },
  "progressive-scottish": {
    title: "Scottish Progressive",
    aim: "Chess in turns that grow longer. A check ends the series.",
    rules: [
      `You win by mate, and the men move as in chess. ${SERIES}`,
      "Any move may give check, and that ends your series. The next series has its usual length.",
      ...PROGRESSIVE_CHESS,
    ],
  },
};
