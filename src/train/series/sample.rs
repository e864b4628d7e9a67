//! A line of samples: `FEN ; game ; score ; result ; mate nodes turn`.
//!
//! The score and the result are those without a mate in this series, and `nodes` of search are behind them. If that is 0
//! they are not known. `mate` is the chance of such a mate, or `-`. `turn` is for the policy, and may be left
//! out. A line of version 1 ends after the result.

use crate::notation::write_fen;
use crate::progressive_chess::play::Lesson;
use crate::rules::{EarlyCheck, ITALIAN, Position, ProgressiveChess, Rules, SCOTTISH, Turn};
use crate::search::{SCORE_SCALE, WIN, expectation};
use crate::train::scored::Scored;

const ITALIAN_WORD: &str = "italian";
const SCOTTISH_WORD: &str = "scottish";
/// The weight of the result in the target. The rest is the search's score, which has less noise and more bias.
const RESULT_WEIGHT: f32 = 0.5;
/// A value weighs 1 if it rests on so many nodes, and grows by this power of them up to the most.
const USUAL_NODES: f32 = 20_000.0;
const WEIGHT_POWER: f32 = 0.4;
const MOST_WEIGHT: f32 = 4.0;
const MATE_WEIGHT: f32 = 0.5;

pub struct SeriesSample {
    pub position: Position,
    pub rules: ProgressiveChess,
    /// For each output of the network, the probability that it should give, and how much that counts.
    pub targets: [f32; 2],
    pub weights: [f32; 2],
    /// The turn that the policy should guess, or no moves.
    pub turn: Turn,
}

impl SeriesSample {
    pub fn read(line: &str) -> Option<SeriesSample> {
        let Scored { position, layout, score, result, rest } = Scored::read(&SCOTTISH, line)?;
        let rules = if layout == SCOTTISH_WORD { SCOTTISH } else { ITALIAN };
        let (mate, nodes, turn) = match (layout, &Vec::from_iter(rest.split_whitespace())[..]) {
            ("none", []) if score == WIN + 1 => (Some(1.0), 0.0, None),
            ("none", []) => (None, USUAL_NODES, None),
            (ITALIAN_WORD | SCOTTISH_WORD, [mate, nodes, turn @ ..]) if turn.len() <= 1 => {
                let chance = |mate: &str| mate.parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
                let mate = if *mate == "-" { None } else { Some(chance(mate)?) };
                (mate, nodes.parse::<u64>().ok()? as f32, turn.first().copied())
            }
            _ => return None,
        };
        let turn = turn.map_or(Some(Turn::default()), |text| read_turn(rules, &position, text))?;
        let value = RESULT_WEIGHT * result + (1.0 - RESULT_WEIGHT) * expectation(score as f32);
        let weights = [mate.map_or(0.0, |_| MATE_WEIGHT), (nodes / USUAL_NODES).powf(WEIGHT_POWER).min(MOST_WEIGHT)];
        Some(SeriesSample { position, rules, targets: [mate.unwrap_or(0.0), value], weights, turn })
    }
}

/// Legal moves of one series, as a [`Turn`] prints them.
fn read_turn(rules: ProgressiveChess, start: &Position, text: &str) -> Option<Turn> {
    let mut position = *start;
    let mut moves = Vec::new();
    for text in text.split(',') {
        let mv = rules.legal_moves(&position).into_iter().find(|mv| mv.to_string() == text);
        let mv = mv.filter(|_| position.side() == start.side())?;
        position = rules.play(&position, mv);
        moves.push(mv);
    }
    Some(moves[..].into())
}

/// The line of a lesson.
pub fn write(rules: ProgressiveChess, lesson: &Lesson, teaches_mate: bool, result: f32, turn: Option<Turn>) -> String {
    let Lesson { position, mate, rest, nodes } = lesson;
    let game = if rules.0.0 == EarlyCheck::Forbidden { ITALIAN_WORD } else { SCOTTISH_WORD };
    let mate = if teaches_mate { format!("{mate:.3}") } else { "-".into() };
    let turn = turn.map_or(String::new(), |turn| format!(" {turn}"));
    let fen = write_fen(&rules, position);
    format!("{fen} ; {game} ; {:.0} ; {result:.3} ; {mate} {nodes}{turn}", rest * SCORE_SCALE)
}

#[test]
fn lines_of_both_versions_are_read() {
    let fen = "7k/8/8/8/8/8/P7/K7 w - - 0 3";
    let position = crate::notation::read_fen(&SCOTTISH, fen).unwrap();
    let turn = read_turn(SCOTTISH, &position, "a2a4,a4a5,a5a6");
    let line = write(SCOTTISH, &Lesson { position, mate: 0.25, rest: 0.0, nodes: 20_000 }, true, 1.0, turn);
    let new = SeriesSample::read(&line).unwrap();
    assert_eq!((new.rules.0.0, new.targets, new.weights), (EarlyCheck::EndsSeries, [0.25, 0.75], [MATE_WEIGHT, 1.0]));
    assert_eq!(new.turn.to_string(), "a2a4,a4a5,a5a6");
    let old = SeriesSample::read(&format!("{fen} ; none ; 0 ; 0.000")).unwrap();
    assert_eq!((old.rules.0.0, old.targets[1], old.weights), (EarlyCheck::Forbidden, 0.25, [0.0, 1.0]));
    for rest in ["2 10", "0 10 a2a5", "0 10 a2a4,a4a5,a5a6,h8h7"] {
        assert!(SeriesSample::read(&format!("{fen} ; italian ; 0 ; 0.5 ; {rest}")).is_none());
    }
}
