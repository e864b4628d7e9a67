//! Stand-ins until the one-move games arrive.

pub trait Progressive {
    fn is_progressive(&self) -> bool {
        true
    }
}
impl Progressive for crate::variant::Variant {}

pub trait Areas {
    fn areas(&self) -> Option<&String> {
        None
    }

    fn restarted_on(&self, layout: &str) -> Self;
}
impl Areas for crate::rules::Game {
    fn restarted_on(&self, _layout: &str) -> Self {
        self.at_start()
    }
}

pub trait FromFen {
    fn game_from_fen(&self, fen: Option<&str>) -> Result<crate::rules::Game, crate::notation::FenError>;
}
