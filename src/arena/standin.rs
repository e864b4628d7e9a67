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
}
impl Areas for crate::rules::Game {}
