//! What the engine says. vampirc-uci writes it, except for moves, which its types cannot hold.

use vampirc_uci::{UciInfoAttribute as Info, UciMessage, UciOptionConfig};

use super::strength::{DEFAULT_ELO, elo_range};
use super::wdl;
use crate::board::Move;
use crate::files::printable;
use crate::protocol::common::{NAME, PERFT_BYTES};
use crate::rules::{Game, MayGoOn, PerftError, Turn};
use crate::search::{Line, OptionValue, Options, Report, Verdict};
use crate::variant::Variant;

pub const VARIANT: &str = "UCI_Variant";
pub const ANALYSE_MODE: &str = "UCI_AnalyseMode";
pub const PONDER: &str = "Ponder";
pub const SHOW_WDL: &str = "UCI_ShowWDL";
pub const LIMIT_STRENGTH: &str = "UCI_LimitStrength";
pub const ELO: &str = "UCI_Elo";
pub const CLEAR_HASH: &str = "Clear Hash";

/// The reply to `uci`.
pub fn introduction(options: &Options, variant: &Variant) -> Vec<UciMessage> {
    let names = Variant::all().iter().map(|variant| variant.name().into()).collect();
    let check = |name: &str| UciOptionConfig::Check { name: name.into(), default: Some(false) };
    let own = [
        UciOptionConfig::Combo { name: VARIANT.into(), default: Some(variant.name().into()), var: names },
        check(ANALYSE_MODE),
        check(SHOW_WDL),
        check(LIMIT_STRENGTH),
        option((ELO, OptionValue::Spin(DEFAULT_ELO, elo_range()))),
        check(PONDER),
        UciOptionConfig::Button { name: CLEAR_HASH.into() },
    ];
    let identity = [UciMessage::id_name(NAME), UciMessage::id_author("the Slavina developers")];
    let options = options.describe().into_iter().map(option).chain(own).map(UciMessage::Option);
    identity.into_iter().chain(options).chain([UciMessage::UciOk]).collect()
}

fn option((name, value): (&str, OptionValue)) -> UciOptionConfig {
    let name = name.into();
    match value {
        OptionValue::Spin(value, range) => UciOptionConfig::Spin {
            name,
            default: Some(value.into()),
            min: Some((*range.start()).into()),
            max: Some((*range.end()).into()),
        },
        OptionValue::Check(value) => UciOptionConfig::Check { name, default: Some(value) },
        OptionValue::Text(value) => UciOptionConfig::String { name, default: Some(value) },
    }
}

/// Text for people. It may come from the input, so it is kept to one line.
pub fn remark(text: &str) -> UciMessage {
    UciMessage::info_string(printable(text))
}

/// An `info` for each line of a report, with the chances in a variant if `wdl_in` names one.
pub fn thinking(report: &Report, whole_turns: bool, wdl_in: Option<&Variant>) -> Vec<UciMessage> {
    let write = |turn: &Turn| if whole_turns { turn.to_string() } else { turn.to_string().replace(',', " ") };
    let info = |(rank, line): (u16, &Line)| {
        let chances = wdl_in.map(|variant| wdl::chances(variant, line));
        let parts = [
            Some(Info::Depth(plies(report.depth))),
            report.seldepth.map(|seldepth| Info::SelDepth(plies(seldepth))),
            Some(Info::MultiPv(rank)),
            Some(score(line)),
            chances.map(|[win, draw, loss]| Info::Any("wdl".into(), format!("{win} {draw} {loss}"))),
            Some(Info::Nodes(report.nodes)),
            Some(Info::Nps((report.nodes as f64 / report.time.as_secs_f64().max(0.001)) as u64)),
            report.hashfull.map(|hashfull| Info::HashFull(hashfull as u16)),
            Some(Info::Time(vampirc_uci::Duration::from_std(report.time).unwrap_or_default())),
            Some(Info::Any("pv".into(), line.turns.iter().map(write).collect::<Vec<_>>().join(" "))),
        ];
        UciMessage::Info(parts.into_iter().flatten().collect())
    };
    (1..).zip(&report.lines).map(info).collect()
}

pub fn current_move(depth: u32, mv: Move, place: usize) -> UciMessage {
    let named = |name: &str, value: String| Info::Any(name.into(), value);
    UciMessage::Info(vec![
        Info::Depth(plies(depth)),
        named("currmove", mv.to_string()),
        named("currmovenumber", place.to_string()),
    ])
}

fn plies(depth: u32) -> u8 {
    depth.clamp(1, u8::MAX.into()) as u8
}

/// A proven result is a "mate" in so many of the winner's turns, however the game is won.
fn score(line: &Line) -> Info {
    let turns = |series: u32| i8::try_from(series.div_ceil(2)).unwrap_or(i8::MAX);
    match line.verdict {
        Verdict::Win(series) => Info::from_mate(turns(series)),
        Verdict::Loss(series) => Info::from_mate(-turns(series)),
        Verdict::Draw | Verdict::Unknown => Info::from_centipawns(line.score),
    }
}

/// Why there is no move. `mate 0` means that the side to move has lost, and UCI has no score for having won.
pub fn game_over(game: &Game) -> Vec<UciMessage> {
    let Some(outcome) = game.outcome() else { return Vec::new() };
    let score = match outcome.winner() {
        Some(winner) => (winner != game.side()).then(|| Info::from_mate(0)),
        None => Some(Info::from_centipawns(0)),
    };
    let score = score.map(|score| UciMessage::Info(vec![Info::Depth(0), score]));
    [remark(&format!("{}: {outcome}", outcome.score()))].into_iter().chain(score).collect()
}

/// The move sequences over whole turns after each next move, and their sum, as Stockfish prints them.
pub fn perft(game: &Game, turns: u32, may_go_on: MayGoOn) -> Result<Vec<String>, PerftError> {
    let rules = game.counting();
    let position = game.position();
    let mut count =
        |position, turns| rules.perft(&position, turns, false, PERFT_BYTES, may_go_on).map(|perft| perft.sequences);
    let mut lines = Vec::new();
    let mut sum = u128::from(turns == 0);
    for mv in game.legal_moves().into_iter().filter(|_| turns > 0) {
        let next = rules.play(position, mv);
        let ends_turn = next.side() != position.side() || !rules.goes_on(&next);
        let sequences = count(next, turns - u32::from(ends_turn))?;
        lines.push(format!("{mv}: {sequences}"));
        sum = sum.checked_add(sequences).ok_or(PerftError::TooMany)?;
    }
    lines.extend([String::new(), format!("Nodes searched: {sum}"), String::new()]);
    Ok(lines)
}
