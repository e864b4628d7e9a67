//! A line of samples: `FEN ; game ; score ; result ; mate nodes turn`.
//!
//! The score and the result are those without a mate in this series, and `nodes` of search are behind them. If that is 0
//! they are not known. `mate` is the chance of such a mate, or `-`. `turn` is the best turn, or with 0 nodes the
//! mate, and may be left out. A line of version 1 ends after the result.

use crate::board::{Move, MoveList, Square};
use crate::notation::write_fen;
use crate::progressive_chess::eval::{Intent, probability};
use crate::rules::{EarlyCheck, ITALIAN, Position, ProgressiveChess, Rules, SCOTTISH, Turn};
use crate::search::{SCORE_SCALE, WIN, expectation};
use crate::train::scored::Scored;

const ITALIAN_WORD: &str = "italian";
const SCOTTISH_WORD: &str = "scottish";
/// The weight of the result in the target. The rest is the search's score, which has less noise and more bias.
const RESULT_WEIGHT: f32 = 0.5;
/// The weight of the later course of the game in that result, beside the position's own value.
const HINDSIGHT: f32 = 0.7;
const MATE_WEIGHT: f32 = 0.5;

pub struct SeriesSample {
    pub position: Position,
    pub rules: ProgressiveChess,
    /// For each output of the network, the probability that it should give, and how much that counts.
    pub targets: [f32; 2],
    pub weights: [f32; 2],
    /// The turn that a policy should guess, or no moves, and which policy that is.
    pub turn: Turn,
    pub intent: Intent,
}

impl SeriesSample {
    pub fn read(line: &str) -> Option<SeriesSample> {
        let Scored { position, layout, score, result, rest } = Scored::read(&SCOTTISH, line)?;
        let rules = if layout == SCOTTISH_WORD { SCOTTISH } else { ITALIAN };
        let (mate, nodes, turn) = match (layout, &Vec::from_iter(rest.split_whitespace())[..]) {
            ("none", []) if score == WIN + 1 => (Some(1.0), 0, None),
            ("none", []) => (None, 1, None),
            (ITALIAN_WORD | SCOTTISH_WORD, [mate, nodes, turn @ ..]) if turn.len() <= 1 => {
                let chance = |mate: &str| mate.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
                let mate = if *mate == "-" { None } else { Some(chance(mate)?) };
                (mate, nodes.parse::<u64>().ok()?, turn.first().copied())
            }
            _ => return None,
        };
        let turn = turn.map_or(Some(Turn::default()), |text| read_turn(rules, &position, text))?;
        let value = RESULT_WEIGHT * result + (1.0 - RESULT_WEIGHT) * expectation(score as f32);
        let weights = [mate.map_or(0.0, |_| MATE_WEIGHT), f32::from(nodes > 0)];
        let intent = if nodes == 0 { Intent::Mate } else { Intent::BestTurn };
        Some(SeriesSample { position, rules, targets: [mate.unwrap_or(0.0), value], weights, turn, intent })
    }
}

/// Legal moves of one series, as a [`Turn`] prints them.
fn read_turn(rules: ProgressiveChess, start: &Position, text: &str) -> Option<Turn> {
    let mut position = *start;
    let mut moves = Vec::new();
    for text in text.split(',') {
        let squares: [Square; 2] = [text.get(..2)?.parse().ok()?, text.get(2..4)?.parse().ok()?];
        let is_meant = |mv: &Move| [mv.from(), mv.to()] == squares && mv.to_string() == text;
        let mut legal = MoveList::new();
        rules.add_moves(&position, &mut legal);
        let mv = legal.into_iter().find(is_meant);
        let mv = mv.filter(|_| position.side() == start.side())?;
        position = rules.play(&position, mv);
        moves.push(mv);
    }
    Some(moves[..].into())
}

/// What self-play has found out about a position: the fields of its line.
pub struct Lesson {
    position: Position,
    mate: f32,
    pub turn: Option<Turn>,
    /// The score, as the logarithm of its odds.
    odds: f32,
    nodes: u64,
    pub result: f32,
}

impl Lesson {
    /// One that has no value yet.
    pub fn new(position: Position, mate: f32, turn: Option<Turn>) -> Lesson {
        Lesson { position, mate, turn, odds: 0.0, nodes: 0, result: 0.0 }
    }

    /// The same with the value that so many `nodes` have found. `later` is what came of its turn, if that was played.
    pub fn with_value(self, odds: f32, nodes: u64, later: Option<f32>) -> Lesson {
        let own = probability(odds);
        Lesson { odds, nodes, result: own + HINDSIGHT * (later.unwrap_or(own) - own), ..self }
    }

    pub fn write(&self, rules: ProgressiveChess) -> String {
        let Lesson { position, mate, turn, odds, nodes, result } = self;
        let game = if rules.0.0 == EarlyCheck::Forbidden { ITALIAN_WORD } else { SCOTTISH_WORD };
        let turn = turn.as_ref().map_or(String::new(), |turn| format!(" {turn}"));
        let fen = write_fen(&rules, position);
        format!("{fen} ; {game} ; {:.0} ; {result:.3} ; {mate:.3} {nodes}{turn}", odds * SCORE_SCALE)
    }
}

#[test]
fn lines_of_both_versions_are_read() {
    let fen = "7k/8/8/8/8/8/P7/K7 w - - 0 3";
    let position = crate::notation::read_fen(&SCOTTISH, fen).unwrap();
    let lesson = || Lesson::new(position, 0.25, read_turn(SCOTTISH, &position, "a2a4,a4a5,a5a6"));
    let new = SeriesSample::read(&lesson().with_value(0.0, 2000, Some(1.0)).write(SCOTTISH)).unwrap();
    assert_eq!((new.rules.0.0, new.targets, new.weights), (EarlyCheck::EndsSeries, [0.25, 0.675], [MATE_WEIGHT, 1.0]));
    assert_eq!((new.intent, new.turn.to_string().as_str()), (Intent::BestTurn, "a2a4,a4a5,a5a6"));
    let mate = SeriesSample::read(&lesson().write(ITALIAN)).unwrap();
    assert_eq!((mate.intent, mate.weights), (Intent::Mate, [MATE_WEIGHT, 0.0]));
    let old = SeriesSample::read(&format!("{fen} ; none ; 0 ; 0.000")).unwrap();
    assert_eq!((old.rules.0.0, old.targets[1], old.weights), (EarlyCheck::Forbidden, 0.25, [0.0, 1.0]));
    for rest in ["2 10", "0 10 a2a5", "0 10 a2", "0 10 a2a4q", "0 10 a2a4,a4a5,a5a6,h8h7"] {
        assert!(SeriesSample::read(&format!("{fen} ; italian ; 0 ; 0.5 ; {rest}")).is_none());
    }
}
