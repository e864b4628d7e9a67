//! What is known of a claim: a verdict, or an estimate. No estimate can turn into a verdict, however great it grows.

use std::cmp::Ordering;

/// What is known of a claim. A proven one may come with what is known of its `Proof`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status<Proof = ()> {
    Proven(Proof),
    /// With the proof cost that it is thought to need yet.
    Open(f32),
    /// It has no proof within the depth limit.
    BeyondHorizon,
    Disproven,
}

impl<Proof: Copy> Status<Proof> {
    /// The estimate of a claim that is open.
    #[inline(always)]
    pub fn proof_cost(self) -> Option<f32> {
        if let Status::Open(proof_cost) = self { Some(proof_cost) } else { None }
    }

    pub fn proof(self) -> Option<Proof> {
        if let Status::Proven(proof) = self { Some(proof) } else { None }
    }

    pub fn is_proven(self) -> bool {
        self.proof().is_some()
    }

    /// Whether more work would change nothing.
    pub fn is_closed(self) -> bool {
        self.proof_cost().is_none()
    }

    /// The same status, which comes with `proof` if it is proven.
    pub fn with<Other>(self, proof: Other) -> Status<Other> {
        match self {
            Status::Proven(_) => Status::Proven(proof),
            Status::Open(proof_cost) => Status::Open(proof_cost),
            Status::BeyondHorizon => Status::BeyondHorizon,
            Status::Disproven => Status::Disproven,
        }
    }

    /// Takes in news, which may come late from a slower thread: what is closed does not open again.
    pub fn update(&mut self, news: Status<Proof>) {
        let is_verdict = matches!(news, Status::Proven(_) | Status::Disproven);
        if !self.is_closed() || is_verdict && !self.is_proven() {
            *self = news;
        }
    }
}

impl Status {
    /// The order from the nearest to a proof to the furthest.
    pub fn total_cmp(&self, other: &Status) -> Ordering {
        let rank = |status: &Status| match status {
            Status::Proven(()) => 0,
            Status::Open(_) => 1,
            Status::BeyondHorizon => 2,
            Status::Disproven => 3,
        };
        match (self, other) {
            (Status::Open(own), Status::Open(other)) => own.total_cmp(other),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_news_opens_nothing_again_and_no_estimate_is_a_verdict() {
        for closed in [Status::Proven(()), Status::BeyondHorizon, Status::Disproven] {
            let mut status = Status::Open(f32::INFINITY);
            assert!(!status.is_closed() && status != closed);
            status.update(closed);
            status.update(Status::Open(0.0));
            assert_eq!(status, closed);
        }
        assert!(Status::Open(f32::INFINITY).total_cmp(&Status::BeyondHorizon).is_lt());
    }
}
