//! The score of a match, while it runs and at its end.

use serde::Serialize;
use slavina::arena::{FinishedGame, Hypothesis, Match, MatchProgress, Sprt, Standings};

use super::crosstable::{self, EngineRow, StandingsRow};
use crate::cli::output::json_line;

pub fn live_score(
    FinishedGame { pairing, game, ending, .. }: &FinishedGame,
    now: &MatchProgress,
    of: &Match,
) -> String {
    let standings @ Standings { wins, draws, losses, pairs, .. } = &now.standings[pairing];
    let score = if of.engines.len() > 2 {
        let [first, second] = pairing.map(|engine| &now.names[engine]);
        let due = now.standings.len() as u64 * u64::from(of.games);
        format!("{}/{due}  {first} against {second}: +{wins} ={draws} -{losses}", games(now))
    } else {
        let llr = of.sprt.map_or(String::new(), |sprt| format!("  LLR {:+.2}", sprt.llr(*pairs)));
        format!("+{wins} ={draws} -{losses}  Elo {}{llr}", elo_text(standings))
    };
    format!("{score}  game {}: {} {}\n", game + 1, ending.score(), ending.reason)
}

fn games(progress: &MatchProgress) -> u32 {
    progress.standings.values().map(Standings::games).sum()
}

fn elo_text(standings: &Standings) -> String {
    match standings.pairs.elo() {
        Some(elo) if elo.error().is_finite() => format!("{:+.1} +/- {:.1}", elo.estimate, elo.error()),
        Some(elo) if elo.estimate.is_finite() => format!("{:+.1} +/- ?", elo.estimate),
        _ => "?".into(),
    }
}

/// The summary. That of two engines has their score against each other too.
pub fn write(progress: &MatchProgress, sprt: Option<Sprt>, interrupted: bool, as_json: bool) -> String {
    let standings = crosstable::standings(progress);
    let games = games(progress);
    let duel = (standings.len() == 2).then(|| Duel::new(progress, sprt));
    if as_json {
        return json_line(&Summary { games, duel, standings, interrupted });
    }
    let (title, table, faults) = match &duel {
        Some(duel @ Duel { first, second, .. }) => (
            format!("{} against {}", first.name, second.name),
            duel.text(progress.duel(), sprt) + &crosstable::colours(&standings),
            first.faults() + &second.faults(),
        ),
        None => {
            let at_fault = standings.iter().map(|row| &row.engine).filter(|engine| engine.has_faults());
            (format!("{games} games"), crosstable::text(&standings), at_fault.map(EngineRow::faults).collect())
        }
    };
    format!("{title}{}\n{table}{faults}", if interrupted { ", interrupted" } else { "" })
}

/// JSON has `null` for a number that is infinite or unknown.
#[derive(Serialize)]
struct Summary<'a> {
    games: u32,
    #[serde(flatten)]
    duel: Option<Duel<'a>>,
    standings: Vec<StandingsRow<'a>>,
    interrupted: bool,
}

#[derive(Serialize)]
struct Duel<'a> {
    first: EngineRow<'a>,
    second: EngineRow<'a>,
    wins: u32,
    draws: u32,
    losses: u32,
    score: Option<f64>,
    pairs: [u32; 5],
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtRow>,
}

#[derive(Serialize)]
struct SprtRow {
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<&'static str>,
}

impl Duel<'_> {
    fn new(progress: &MatchProgress, sprt: Option<Sprt>) -> Duel<'_> {
        let standings = progress.duel();
        let Standings { wins, draws, losses, pairs, .. } = *standings;
        let [first, second] = [0, 1].map(|engine| EngineRow::new(progress, engine));
        let sprt = sprt.map(|sprt| {
            let (lower, upper) = sprt.bounds();
            let accepted = sprt.accepted(pairs).map(|accepted| if accepted == Hypothesis::H0 { "H0" } else { "H1" });
            SprtRow { llr: sprt.llr(pairs), lower, upper, accepted }
        });
        let elo = pairs.elo();
        Duel {
            first,
            second,
            wins,
            draws,
            losses,
            score: standings.share(),
            pairs: pairs.0,
            elo: elo.map(|elo| elo.estimate),
            elo_low: elo.map(|elo| elo.low),
            elo_high: elo.map(|elo| elo.high),
            sprt,
        }
    }

    fn text(&self, standings: &Standings, sprt: Option<Sprt>) -> String {
        let Duel { wins, draws, losses, pairs, .. } = self;
        let mut text = format!("Games   {}: +{wins} ={draws} -{losses}", standings.games());
        text += &self.score.map_or("\n".into(), |share| format!(", {:.1}%\n", 100.0 * share));
        text += &format!("Pairs   {pairs:?} with 0, 0.5, 1, 1.5 and 2 points\n");
        text += &format!("Elo     {} (95%)\n", elo_text(standings));
        if let (Some(SprtRow { llr, lower, upper, accepted }), Some(Sprt { elo0, elo1, .. })) = (&self.sprt, sprt) {
            let verdict = accepted.map_or("undecided".into(), |name| format!("{name} accepted"));
            text += &format!("SPRT    H0 {elo0}, H1 {elo1}: LLR {llr:+.2} ({lower:+.2}, {upper:+.2}), {verdict}\n");
        }
        text
    }
}
