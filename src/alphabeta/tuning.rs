//! The margins, reductions and shares of time of the search. Their values are data that `slavina train tune` makes.

use std::fmt;
use std::sync::LazyLock;

const HEADER: &str = "slavina tuning 1";

static CHESS: LazyLock<Tuning> =
    LazyLock::new(|| Tuning::read(include_str!("../../data/weights/chess-search.txt")).expect("a test reads it"));
static ANTICHESS: LazyLock<Tuning> =
    LazyLock::new(|| Tuning::read(include_str!("../../data/weights/antichess-search.txt")).expect("a test reads it"));

/// Declares the parameters as `name: step`. A step is about the least change that matters to play.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $step:literal,)*) => {
        /// None is below zero. What is proven rests on none of them.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            /// The name and the step of each parameter.
            pub const PARAMETERS: &[(&str, i32)] = &[$((stringify!($name), $step)),*];

            pub fn values(&self) -> Vec<i32> {
                vec![$(self.$name),*]
            }

            /// Nothing if there are too few.
            pub fn with_values(mut values: impl Iterator<Item = i32>) -> Option<Tuning> {
                Some(Tuning { $($name: values.next()?),* })
            }
        }
    };
}

parameters! {
    /// Reverse futility pruning: what a ply of search is expected to lose at most.
    loss_a_ply: 10,
    /// So much less if the mover stands better than on its last turn.
    loss_if_improving: 14,
    /// Null move pruning: the reduction, in 64ths of a ply, and how it grows with depth and with each pawn above beta.
    pass_reduction: 32,
    pass_reduction_a_ply: 4,
    pass_reduction_a_pawn: 8,
    /// Late move pruning: the moves that are tried, in 64ths for each square of the depth.
    moves_if_improving: 10,
    moves_if_not: 6,
    /// Futility pruning: what a quiet move is expected to gain at most.
    quiet_gain: 20,
    quiet_gain_a_ply: 14,
    /// The history below which a quiet move is pruned, for each ply.
    bad_history: 450,
    /// The material that a quiet move may lose in the exchange, in halves for each square of the depth.
    quiet_loss: 9,
    /// And a noisy move, for each ply.
    noisy_loss: 15,
    /// In quiescence, a capture is tried only if its victim and this much more would reach alpha.
    capture_margin: 30,
    /// Singular extensions: by how much the other moves must be worse, in 16ths for each ply.
    singular_margin: 4,
    /// And by how much more, for a second ply.
    double_margin: 5,
    /// Late move reductions, in 1024ths of a ply: the least, and the factor of ln(depth) × ln(count).
    reduction: 140,
    reduction_growth: 40,
    /// What is added for a cut node, for a mover that is not improving, and if the table's move is noisy.
    reduction_if_cut: 250,
    reduction_if_worsening: 200,
    reduction_if_noisy_is_best: 200,
    /// What is taken off for a node of the principal variation, a check, a noisy move, and 1024 of history.
    relief_if_pv: 200,
    relief_if_check: 200,
    relief_if_noisy: 200,
    relief_by_history: 30,
    /// What a move's history gains for each ply if it causes a cut-off, and loses if a later one does.
    bonus: 25,
    malus: 25,
    /// Correction history: the most that the pawns, each side's pieces and the last two moves change an estimate by.
    pawn_correction: 14,
    piece_correction: 12,
    move_correction: 12,
    /// The time after which no iteration is begun, in hundredths of a move's usual time.
    time: 14,
    /// What is taken off that if the best move has had all the nodes.
    time_if_obvious: 12,
}

impl Tuning {
    /// The values that chess and Guschess are played with.
    pub fn chess() -> Tuning {
        *CHESS
    }

    /// Those of antichess and its kin, which have no use for some.
    pub fn antichess() -> Tuning {
        *ANTICHESS
    }

    fn read(text: &str) -> Option<Tuning> {
        let lines = text.strip_prefix(HEADER)?.lines().skip(1).zip(Tuning::PARAMETERS);
        Tuning::with_values(lines.map_while(|(line, (name, _))| line.strip_prefix(name)?.trim().parse().ok()))
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        Tuning::PARAMETERS.iter().zip(self.values()).try_for_each(|((name, _), value)| writeln!(f, "{name} {value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_read_back_as_they_are_written() {
        let tuning = Tuning::with_values(1..).unwrap();
        assert_eq!(Tuning::read(&tuning.to_string()), Some(tuning));
        assert_eq!(Tuning::read("slavina tuning 1\nloss_a_ply 1\n"), None);
    }
}
