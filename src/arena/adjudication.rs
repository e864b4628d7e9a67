//! Ending a game early, when the engines agree on its result or it has gone on for too long.

use std::fmt;
use std::str::FromStr;

use super::ending::{Cause, Ending};
use super::error::SettingError;
use crate::board::Color;

/// `SCORE/TURNS`: a side loses when both engines have seen it `score` behind, for `turns` turns each.
#[derive(Clone, Copy, Debug)]
pub struct ResignRule {
    score: u32,
    turns: u32,
}

/// `SCORE/TURNS/FROM`: a draw when both engines have scored within `score` for `turns` turns each, once the engines
/// have made `from` turns together.
#[derive(Clone, Copy, Debug)]
pub struct DrawRule {
    score: u32,
    turns: u32,
    from: u32,
}

fn numbers(text: &str) -> Vec<u32> {
    text.split('/').map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
}

impl FromStr for ResignRule {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<ResignRule, SettingError> {
        match numbers(text)[..] {
            [score, turns] if score > 0 && turns > 0 => Ok(ResignRule { score, turns }),
            _ => Err("it is SCORE/TURNS, both from 1, such as 600/4".into()),
        }
    }
}

impl FromStr for DrawRule {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<DrawRule, SettingError> {
        match numbers(text)[..] {
            [score, turns] if turns > 0 => Ok(DrawRule { score, turns, from: 0 }),
            [score, turns, from] if turns > 0 => Ok(DrawRule { score, turns, from }),
            _ => Err("it is SCORE/TURNS or SCORE/TURNS/FROM with TURNS from 1, such as 10/8/80".into()),
        }
    }
}

/// When the referee ends a game early. By default it never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// A loss by the engines' scores.
    pub resign: Option<ResignRule>,
    /// A draw by their scores.
    pub draw: Option<DrawRule>,
    /// A draw once the engines have made this many turns together.
    pub longest: Option<u32>,
}

impl Adjudication {
    /// Judges a game from White's score after each turn that the engines have made, where they gave one.
    pub(super) fn judge(&self, scores: &[Option<i64>]) -> Option<Ending> {
        let all_of_last = |turns: u32, holds: &dyn Fn(i64) -> bool| {
            scores.iter().rev().take_while(|score| score.is_some_and(holds)).count() / 2 >= turns as usize
        };
        let ending = |winner, reason| Some(Ending { winner, cause: Cause::Adjudication, reason });
        if let Some(ResignRule { score, turns }) = self.resign {
            for (side, sign) in [(Color::White, 1), (Color::Black, -1)] {
                if all_of_last(turns, &|white| sign * white >= score.into()) {
                    return ending(Some(side), format!("Both engines see {side:?} winning"));
                }
            }
        }
        if let Some(DrawRule { score, turns, from }) = self.draw
            && scores.len() >= from as usize
            && all_of_last(turns, &|white| white.abs() <= score.into())
        {
            return ending(None, "Both engines see a draw".into());
        }
        let longest = self.longest.filter(|&turns| scores.len() >= turns as usize)?;
        ending(None, format!("No result after {longest} turns"))
    }
}

/// A stored match is recognised by this text, so it must never change.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = [
            self.resign.map(|ResignRule { score, turns }| format!("resign {score}/{turns}")),
            self.draw.map(|DrawRule { score, turns, from }| format!("draw {score}/{turns}/{from}")),
            self.longest.map(|turns| format!("longest {turns}")),
        ];
        let text = rules.into_iter().flatten().collect::<Vec<_>>().join(", ");
        f.write_str(if text.is_empty() { "none" } else { &text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_both_engines_for_all_the_turns() {
        let rules = Adjudication { resign: "500/2".parse().ok(), draw: "10/1/5".parse().ok(), longest: Some(7) };
        let judge = |scores: &[i64]| {
            let scores: Vec<_> = scores.iter().map(|&score| (score != 1).then_some(score)).collect();
            rules.judge(&scores).map(|ending| ending.score())
        };
        assert_eq!(judge(&[500, 600, 700, 500]), Some("1-0"));
        assert_eq!(judge(&[0, -500, -600, -700, -500]), Some("0-1"));
        assert_eq!(judge(&[600, 700, 500]), None);
        assert_eq!(judge(&[600, -600, 600, -600]), None);
        assert_eq!(judge(&[600, 600, 1, 600, 600]), None);
        assert_eq!(judge(&[0, 0, 0, 0]), None);
        assert_eq!(judge(&[99, 99, 99, -10, 10]), Some("1/2-1/2"));
        assert_eq!(judge(&[99, 99, 99, 0, 1]), None);
        assert_eq!(judge(&[1; 7]), Some("1/2-1/2"));
    }
}
