//! The placements among which one side moves back and forth in a series, and one step back through their moves.

use foldhash::HashMap;

use super::kings::Kings;
use super::placement::{EndingPlacement, Shift};
use crate::board::Color;
use crate::vectorised::vectorised;

pub struct Group {
    side: Color,
    /// The first is the one that it was made from.
    pub members: Vec<EndingPlacement>,
    /// Where the moves lead that cannot be undone.
    pub exits: Vec<EndingPlacement>,
    /// The moves of each member in turn, and where those of each end.
    moves: Vec<(Shift, Destiny)>,
    ends: Vec<usize>,
}

/// The place of a move's result among the members or the exits.
#[derive(Clone, Copy)]
enum Destiny {
    Member(u32),
    Exit(u32),
}

/// The places of the kings in which a move may end, for some placements.
pub struct Legal {
    /// At the end of the series.
    pub last: Vec<Kings>,
    /// If the series is to go on, so that neither king is in check.
    pub inside: Vec<Kings>,
}

impl Group {
    pub fn new(first: EndingPlacement, side: Color) -> Group {
        let mut group = Group { side, members: vec![first], exits: Vec::new(), moves: Vec::new(), ends: Vec::new() };
        let mut known = HashMap::from_iter([(first, Destiny::Member(0))]);
        while let Some(&member) = group.members.get(group.ends.len()) {
            member.for_each_move(side, |shift, next| {
                let destiny = known.entry(next).or_insert_with(|| {
                    if next.has_rights_of(&first) && !first.is_reset_by(&next) {
                        group.members.push(next);
                        Destiny::Member(group.members.len() as u32 - 1)
                    } else {
                        group.exits.push(next);
                        Destiny::Exit(group.exits.len() as u32 - 1)
                    }
                });
                group.moves.push((shift, *destiny));
            });
            group.ends.push(group.moves.len());
        }
        group
    }

    /// About the moves that a search makes in the time of one step back.
    pub fn work(&self) -> u64 {
        (self.moves.len() / 4 + self.members.len()) as u64
    }
}

vectorised! {
    /// Finds for each member the places from which some move leads to the given places of the `members` or the `exits`.
    pub fn step_back(group: &Group, members: &[Kings], exits: &[&Kings], sources: &mut Vec<Kings>) {
        sources.clear();
        let mut start = 0;
        for &end in &group.ends {
            let mut reached = Kings::NONE;
            for &(shift, destiny) in &group.moves[start..end] {
                let targets = match destiny {
                    Destiny::Member(index) => &members[index as usize],
                    Destiny::Exit(index) => exits[index as usize],
                };
                shift.add_sources(group.side, targets, &mut reached);
            }
            sources.push(reached);
            start = end;
        }
    }
}

vectorised! {
    /// For moves of `side`.
    pub fn legal(placements: &[EndingPlacement], side: Color) -> Legal {
        let mut legal = Legal { last: Vec::with_capacity(placements.len()), inside: Vec::with_capacity(placements.len()) };
        for placement in placements {
            let last = Kings::safe(&placement.men, side);
            legal.inside.push(Kings::safe(&placement.men, !side).and(&last));
            legal.last.push(last);
        }
        legal
    }
}

vectorised! {
    /// Turns the places from which a move succeeds into those where the move before it may end. It also succeeds where it
    /// leaves the side not `mobile`, if those are given, and where a check leads to one of these `ends`.
    pub fn arrive(sources: &mut [Kings], inside: &[Kings], mobile: Option<&[Kings]>, ends: Option<&[Kings]>) {
        for (index, kings) in sources.iter_mut().enumerate() {
            if let Some(mobile) = mobile {
                *kings |= &!mobile[index].clone();
            }
            *kings &= &inside[index];
            if let Some(ends) = ends {
                *kings |= &(!inside[index].clone()).and(&ends[index]);
            }
        }
    }
}
