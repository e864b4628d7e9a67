//! The network against a plain sum of its weights, with each set of vector instructions that the processor has.

use fastrand::Rng;
use multiversion::multiversion;
use proptest::prelude::*;

use super::features::PLANES;
use super::*;
use crate::board::{BitBoard, Board, Color, Piece, Square};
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
}

fn random_network(seed: u64) -> Nnue {
    let mut nnue = Nnue::default();
    let mut rng = Rng::with_seed(seed);
    nnue.rows.iter_mut().for_each(|row| row.0.fill_with(|| rng.i16(-127..=127)));
    nnue
}

/// The scalar twin: one number at a time, in 64 bits, and nothing kept from another position.
fn plain_score(nnue: &Nnue, position: &Position) -> i32 {
    let features = Shifted.features(position.board());
    let mut sum = 0;
    for (half, viewer) in [position.side(), !position.side()].into_iter().enumerate() {
        let mut inputs = vec![rows::HIDDEN_BIAS];
        for (plane, owner) in (0..PLANES).flat_map(|plane| Color::ALL.map(|owner| (plane, owner))) {
            for square in features.planes[plane][owner as usize] {
                let square = if features.is_mirrored[viewer as usize] { square.flip_file() } else { square };
                let plane = 2 * plane + usize::from(owner != viewer);
                inputs.push(plane * Square::NUM + square.relative_to(viewer) as usize);
            }
        }
        for unit in 0..HIDDEN {
            let value: i64 = inputs.iter().map(|&input| i64::from(nnue.rows[input].0[unit])).sum();
            let weight = nnue.rows[rows::OUTPUTS + 2 * features.bucket + half].0[unit];
            sum += value.clamp(0, 255).pow(2) * i64::from(weight);
        }
    }
    let bias = f32::from(nnue.rows[rows::OUTPUT_BIAS].0[features.bucket]) / 64.0;
    let odds = sum as f32 * (1.0 / (255.0 * 255.0 * 64.0)) + bias;
    ((odds * SCORE_SCALE) as i32).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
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
        visits in prop::collection::vec((chess_positions(16), 0..6usize, any::<bool>()), 30),
    ) {
        let nnue = random_network(seed);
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
}

#[test]
fn a_file_reads_back_unless_it_is_damaged() {
    let nnue = random_network(1);
    let mut file = nnue.write::<Shifted>();
    assert_eq!(Nnue::read::<Shifted>(&file).unwrap(), nnue);
    file[1000] ^= 1;
    assert!(Nnue::read::<Shifted>(&file).unwrap_err().to_string().contains("checksum"));
}
