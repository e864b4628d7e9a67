//! How a checkpoint holds turns and statuses.

use serde::{Deserialize, Serialize};

use crate::progressive_giveaway::eval::Status;

/// No estimate is greater, so that sums stay finite and a checkpoint can tell estimates from verdicts.
pub const MOST_PROOF_COST: f32 = 5e29;
/// The numbers that stand for the statuses that are no estimates.
const PROVEN: f32 = 0.0;
const BEYOND_HORIZON: f32 = 2.0 * MOST_PROOF_COST;
const DISPROVEN: f32 = f32::INFINITY;

impl Serialize for Status {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f32(match *self {
            Status::Proven(()) => PROVEN,
            Status::Open(proof_cost) => proof_cost.clamp(f32::MIN_POSITIVE, MOST_PROOF_COST),
            Status::BeyondHorizon => BEYOND_HORIZON,
            Status::Disproven => DISPROVEN,
        })
    }
}

impl<'a> Deserialize<'a> for Status {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Status, D::Error> {
        Ok(match f32::deserialize(deserializer)? {
            PROVEN => Status::Proven(()),
            DISPROVEN => Status::Disproven,
            BEYOND_HORIZON.. => Status::BeyondHorizon,
            proof_cost => Status::Open(proof_cost),
        })
    }
}

/// A turn as the bits of its moves.
pub mod turn {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::board::Move;
    use crate::rules::Turn;

    pub fn serialize<S: Serializer>(turn: &Turn, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(turn.iter().map(|mv| mv.bits()))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Turn, D::Error> {
        let moves: Option<Vec<Move>> = Vec::deserialize(deserializer)?.into_iter().map(Move::from_bits).collect();
        Ok(moves.ok_or_else(|| D::Error::custom("not a move"))?[..].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_keep_the_numbers_of_version_1_and_no_estimate_comes_back_as_one() {
        let read = |bytes: Vec<u8>| postcard::from_bytes::<Status>(&bytes).unwrap();
        for (status, number) in [
            (Status::Proven(()), 0.0),
            (Status::Open(7.0), 7.0),
            (Status::BeyondHorizon, 1e30),
            (Status::Disproven, f32::INFINITY),
        ] {
            let bytes = postcard::to_stdvec(&number).unwrap();
            assert_eq!(postcard::to_stdvec(&status).unwrap(), bytes);
            assert_eq!(read(bytes), status);
            assert!(!read(postcard::to_stdvec(&Status::<()>::Open(number)).unwrap()).is_closed());
        }
    }
}
