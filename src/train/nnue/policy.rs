//! The fit of a network's policy to the moves of the games. The hidden layer stays as the scores have made it.

use arrayvec::ArrayVec;
use rayon::prelude::*;

use super::gradient::Fractions;
use super::run::{Example, Run};
use crate::alphabeta::nnue::{BANK_UNITS, Changes, Features, HIDDEN_ONE, Inputs, MoveInputs, MovePolicy, Nnue, Row};
use crate::board::Move;
use crate::train::adam::{AdamRow, share_of_rate};
use crate::train::fit::FitProgress;
use crate::vectorised::vectorised;

/// The runs of a batch, and the most that are learnt: about 25 million samples. More add little.
const BATCH: usize = 256;
const MOST_RUNS: usize = 1_500_000;
const GREATEST_RATE: f32 = 1.2e-2;
/// A policy that has been trained before takes smaller steps.
const RATE_IF_TRAINED: f32 = 4e-3;
/// Keeps the sum of two rows in 16 bits, and a logit in 32.
const GREATEST_WEIGHT: f32 = 30.0;

type PolicySlopes = [Fractions; MovePolicy::ROWS];

/// Makes one pass over the first of the shuffled `runs`. Returns the mean cross-entropy of the moves in the last batches.
pub fn fit<I: Inputs>(nnue: &mut Nnue, runs: &[Run<I>], progress: &dyn Fn(FitProgress)) -> f64 {
    let fractions = |row: &Row| AdamRow::new(row.0.map(|weight| f32::from(weight) / MovePolicy::ONE as f32));
    let mut rows: Vec<_> = nnue.policy.0.iter().map(fractions).collect();
    let mut slopes: Vec<PolicySlopes> = bytemuck::zeroed_vec(rayon::current_num_threads());
    let is_trained = nnue.policy.0.iter().any(|row| row.0 != [0; BANK_UNITS]);
    let rate = if is_trained { RATE_IF_TRAINED } else { GREATEST_RATE };
    let batches = runs[..runs.len().min(MOST_RUNS)].chunks(BATCH);
    let total = batches.len() as u64;
    let mut loss = 0.0;
    for (done, batch) in (0..).zip(batches) {
        let shares = batch.par_chunks(batch.len().div_ceil(slopes.len())).zip(&mut slopes);
        let losses: Vec<f64> = shares.map(|(share, slopes)| pass(nnue, share, slopes)).collect();
        let mean = losses.iter().sum::<f64>() / batch.iter().map(Run::count).sum::<usize>() as f64;
        loss += (mean - loss) / (done + 1).min(500) as f64;
        step(&mut rows, &mut nnue.policy, &mut slopes, rate * share_of_rate(done, total));
        progress(FitProgress::Batch { done: done + 1, total });
    }
    loss
}

vectorised! {
    /// Moves the rows against the slopes of all threads, and clears those.
    fn step(rows: &mut [AdamRow<BANK_UNITS>], rounded: &mut MovePolicy, slopes: &mut [PolicySlopes], rate: f32) {
        for (index, row) in rows.iter_mut().enumerate() {
            let mut sum = Fractions::ZERO;
            for slopes in &mut *slopes {
                sum.add(&std::mem::replace(&mut slopes[index], Fractions::ZERO).0);
            }
            row.step(&sum.0, rate);
            row.clamp(GREATEST_WEIGHT);
            rounded.0[index] = Row(row.rounded(MovePolicy::ONE as f32));
        }
    }
}

vectorised! {
    /// The sum of the cross-entropies of the moves that were made. Adds its slopes to `slopes`.
    fn pass<I: Inputs>(nnue: &Nnue, runs: &[Run<I>], slopes: &mut PolicySlopes) -> f64 {
        let bank = &nnue.banks[0];
        let mut changes = Changes::new();
        let mut loss = 0.0;
        for run in runs {
            let mut last = None;
            for example in run.samples() {
                let features = run.inputs.features(&example.board);
                let (from, units) = last
                    .filter(|(last, _): &(Features, _)| last.is_mirrored == features.is_mirrored)
                    .unwrap_or_else(|| (Features::none(features.is_mirrored), bank.bias()));
                changes.list(&from, &features);
                let units = bank.changed(units, &changes);
                last = Some((features, units));
                let Some((moves, best)) = quiet_moves(&run.inputs, &example, features.view(example.side)) else { continue };
                let activated = MovePolicy::activated(&units[example.side as usize]);
                loss += f64::from(learn_choice(&nnue.policy, &activated, &moves, best, slopes));
            }
        }
        loss
    }
}

/// The moves to empty squares, legal or not, and the place among them of the one that was made.
#[inline(always)]
fn quiet_moves(inputs: &impl Inputs, example: &Example, view: usize) -> Option<(ArrayVec<MoveInputs, 512>, usize)> {
    let &Example { ref board, side, best, .. } = example;
    let best = best?;
    let questions = inputs.move_questions(board, side);
    let mut moves = ArrayVec::new();
    let mut place = None;
    for from in board.men(side) {
        for to in board.quiet_targets(side, from) | (inputs.steps(from.bitboard()) - board.occupied()) {
            if (from, to) == (best.from(), best.to()) {
                place = Some(moves.len());
            }
            moves.try_push(MoveInputs::of(board, view, &questions, Move::new(from, to))).ok()?;
        }
    }
    Some((moves, place?))
}

/// The loss of one choice. Adds its slopes to `slopes`.
#[inline(always)]
fn learn_choice(
    policy: &MovePolicy,
    activated: &Row,
    moves: &[MoveInputs],
    best: usize,
    slopes: &mut PolicySlopes,
) -> f32 {
    let mut odds = ArrayVec::<f32, 512>::new();
    for &mv in moves {
        odds.push((policy.logit(activated, mv) as f32 / MovePolicy::ONE as f32).clamp(-60.0, 60.0).exp());
    }
    let total: f32 = odds.iter().sum();
    let mut units = [0.0; BANK_UNITS];
    for (fraction, &unit) in units.iter_mut().zip(&activated.0) {
        *fraction = f32::from(unit) / f32::from(HIDDEN_ONE);
    }
    for (index, (mv, odds)) in moves.iter().zip(&odds).enumerate() {
        let slope = odds / total - f32::from(index == best);
        slopes[MovePolicy::FIRST_CLASS_ROW + mv.class / BANK_UNITS].0[mv.class % BANK_UNITS] += slope;
        for row in mv.rows {
            for (sum, unit) in slopes[row].0.iter_mut().zip(units) {
                *sum += slope * unit;
            }
        }
    }
    (total / odds[best]).ln()
}
