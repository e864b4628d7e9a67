//! The network against a plain sum of its weights, with each set of vector instructions that the processor has.

use fastrand::Rng;
use multiversion::multiversion;
use proptest::prelude::*;

use super::features::{PLANES, SQUARE_PLANES};
use super::*;
use crate::board::{BitBoard, Board, Color, Move, MoveList, Piece, Square};
use crate::files::checksummed::{Kind, to_bytes};
use crate::rules::Position;
use crate::rules::testing::{chess_positions, seeded};
use crate::search::{GREATEST_ESTIMATE, SCORE_SCALE};

/// The men, and the same a few squares further on.
#[derive(Clone, Copy)]
struct Shifted;

impl Inputs for Shifted {
    const NAME: &str = "shifted";

    fn features(&self, board: &Board) -> Features {
        let men = |plane: usize, side| board.pieces(Piece::ALL[plane % Piece::NUM]) & board.men(side);
        let planes = |plane| Color::ALL.map(|side| BitBoard(men(plane, side).0.rotate_left(plane as u32 / 2)));
        let is_mirrored = Color::ALL.map(|side| board.king(side) as usize % 2 == 1);
        Features {
            planes: std::array::from_fn(planes),
            is_mirrored,
            occupied: board.occupied(),
            bucket: board.occupied().len() as usize % BUCKETS,
        }
    }

    fn move_questions(&self, board: &Board, _: Color) -> [MoveQuestions; Piece::NUM] {
        let set = |turns: usize| BitBoard(board.occupied().0.rotate_left(7 * turns as u32));
        std::array::from_fn(|kind| MoveQuestions {
            from: std::array::from_fn(|index| set(kind + index)),
            to: std::array::from_fn(|index| set(2 * kind + index)),
        })
    }
}

fn random_network(banks: usize, seed: u64) -> Nnue {
    let mut nnue = Nnue::zeroed(banks);
    let mut rng = Rng::with_seed(seed);
    for row in nnue.banks.iter_mut().flat_map(|bank| &mut bank.0) {
        row.0.fill_with(|| rng.i16(-127..=127));
    }
    nnue.policy.0.iter_mut().for_each(|row| row.0.fill_with(|| rng.i16(-120..=120)));
    nnue
}

fn seen_by(viewer: Color, features: &Features, square: Square) -> usize {
    let square = if features.is_mirrored[viewer as usize] { square.flip_file() } else { square };
    square.relative_to(viewer) as usize
}

/// The scalar twin: one number at a time, in 64 bits, and nothing kept from another position.
fn plain_units(Bank(bank): &Bank, features: &Features, viewer: Color) -> Vec<i64> {
    let mut inputs = vec![rows::HIDDEN_BIAS];
    for (plane, owner) in (0..PLANES).flat_map(|plane| Color::ALL.map(|owner| (plane, owner))) {
        for square in features.planes[plane][owner as usize] {
            let place = if plane < SQUARE_PLANES { seen_by(viewer, features, square) } else { square as usize };
            inputs.push((2 * plane + usize::from(owner != viewer)) * Square::NUM + place);
        }
    }
    let sum = |unit: usize| inputs.iter().map(|&input| i64::from(bank[input].0[unit])).sum::<i64>();
    (0..BANK_UNITS).map(|unit| sum(unit).clamp(0, 255)).collect()
}

fn plain_score(nnue: &Nnue, position: &Position) -> i32 {
    let features = Shifted.features(position.board());
    let mut odds = 0.0;
    for bank in &nnue.banks {
        let mut sum = 0;
        for (half, viewer) in [position.side(), !position.side()].into_iter().enumerate() {
            let weights = bank.0[rows::OUTPUTS + 2 * features.bucket + half].0;
            let units = plain_units(bank, &features, viewer);
            sum += units.iter().zip(weights).map(|(unit, weight)| unit * unit * i64::from(weight)).sum::<i64>();
        }
        let bias = f32::from(bank.0[rows::OUTPUT_BIAS].0[features.bucket]) / 64.0;
        odds += sum as f32 * (1.0 / (255.0 * 255.0 * 64.0)) + bias;
    }
    ((odds * SCORE_SCALE) as i32).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
}

fn plain_logit(nnue: &Nnue, position: &Position, mv: Move) -> i32 {
    let (board, side) = (position.board(), position.side());
    let features = Shifted.features(board);
    let kind = board.piece_on(mv.from()).unwrap() as usize;
    let units = plain_units(&nnue.banks[0], &features, side);
    let mut sum = 0;
    for (end, square) in [mv.from(), mv.to()].into_iter().enumerate() {
        let weights = nnue.policy.0[(2 * kind + end) * Square::NUM + seen_by(side, &features, square)].0;
        sum += units.iter().zip(weights).map(|(unit, weight)| unit * i64::from(weight)).sum::<i64>();
    }
    let MoveQuestions { from, to } = Shifted.move_questions(board, side)[kind];
    let answers = from.map(|set| set.has(mv.from())).into_iter().chain(to.map(|set| set.has(mv.to())));
    let class = answers.fold(kind, |class, answer| 2 * class + usize::from(answer));
    let of_class = nnue.policy.0[MovePolicy::FIRST_CLASS_ROW..].iter().flat_map(|row| row.0).nth(class).unwrap();
    sum.div_euclid(256) as i32 + i32::from(of_class)
}

type Version = fn(&mut Evaluator<'_>, &Features, Color, usize) -> i32;

#[multiversion(targets("x86_64+avx2"))]
fn with_avx2(evaluator: &mut Evaluator<'_>, features: &Features, side: Color, ply: usize) -> i32 {
    evaluator.evaluate_inline(features, side, ply)
}

const VERSIONS: [Version; 3] = [
    |evaluator, features, side, ply| evaluator.evaluate(features, side, ply),
    with_avx2,
    |evaluator, features, side, ply| evaluator.evaluate_inline(features, side, ply),
];

proptest! {
    #![proptest_config(seeded(20))]

    /// The positions have nothing to do with each other or with their plies, which must cost only time.
    #[test]
    fn every_version_gives_the_plain_score_whatever_came_before(
        seed in any::<u64>(),
        banks in 1..=3usize,
        visits in prop::collection::vec((chess_positions(16), 0..6usize, any::<bool>()), 30),
    ) {
        let nnue = random_network(banks, seed);
        for evaluate in VERSIONS {
            let mut evaluator = Evaluator::new(&nnue, 6);
            for &(position, ply, goes_deeper) in &visits {
                let score = evaluate(&mut evaluator, &Features::of(&Shifted, position.board()), position.side(), ply);
                prop_assert_eq!(score, plain_score(&nnue, &position));
                if goes_deeper {
                    evaluator.make(ply);
                }
            }
        }
    }

    /// The table spares some positions of a line their evaluation.
    #[test]
    fn the_priors_are_the_plain_ones_with_or_without_an_evaluation(
        seed in any::<u64>(),
        line in prop::collection::vec((chess_positions(16), any::<bool>()), 6),
    ) {
        let nnue = random_network(2, seed);
        let mut evaluator = Evaluator::new(&nnue, 6);
        for (ply, (position, is_evaluated)) in line.into_iter().enumerate() {
            let (board, side) = (position.board(), position.side());
            if is_evaluated {
                evaluator.evaluate(&Shifted.features(board), side, ply);
            }
            let mut moves = MoveList::new();
            board.add_quiet_moves(side, &[], &mut moves);
            let mut priors = vec![0; moves.len()];
            evaluator.priors(&Shifted, board, side, ply, &moves, &mut priors);
            let logits: Vec<i32> = moves.iter().map(|&mv| plain_logit(&nnue, &position, mv)).collect();
            let behind = |logit: &i32| (logit - logits.iter().max().unwrap()).max(-8 * 256);
            let plain: Vec<i32> = logits.iter().map(behind).collect();
            prop_assert_eq!(priors, plain);
            evaluator.make(ply);
        }
    }
}

#[test]
fn a_file_reads_back_unless_it_is_damaged() {
    let nnue = random_network(2, 1);
    let mut file = nnue.write::<Shifted>();
    assert_eq!(Nnue::read::<Shifted>(&file).unwrap(), nnue);
    file[1000] ^= 1;
    assert!(Nnue::read::<Shifted>(&file).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_network_of_version_1_has_no_facts_and_no_policy() {
    let mut nnue = Nnue { banks: random_network(1, 1).banks, ..Nnue::zeroed(1) };
    let bank = &mut nnue.banks[0].0;
    bank[1536..2048].fill(Row([0; BANK_UNITS]));
    let body: Vec<u8> =
        bank[..1536].iter().chain(&bank[2048..]).flat_map(|row| row.0).flat_map(i16::to_le_bytes).collect();
    let file = |shape: &str| {
        let fields = [("inputs", "shifted".into()), ("shape", shape.into())];
        Nnue::read::<Shifted>(&to_bytes(Kind { name: "network", version: 1 }, &fields, &[&body]))
    };
    assert!(file("1554x128").unwrap() == nnue);
    for shape in ["2066x128", "1554x0", "1554x100", "1554x1280000000"] {
        assert_eq!(file(shape).unwrap_err().to_string(), format!("line 3 (shape): {shape:?} is not known"));
    }
}
