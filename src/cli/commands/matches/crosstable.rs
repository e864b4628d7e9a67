//! Each engine's results against all the others.

use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;
use slavina::arena::{Cause, MatchProgress, Standings};

/// An engine, and the games that it has lost by a fault.
#[derive(Serialize)]
pub struct EngineRow<'a> {
    pub name: &'a str,
    illegal_moves: u32,
    crashes: u32,
    time_losses: u32,
    hangs: u32,
    disputes: u32,
}

#[derive(Serialize)]
pub struct StandingsRow<'a> {
    #[serde(flatten)]
    pub engine: EngineRow<'a>,
    #[serde(flatten)]
    total: PointCount,
    elo: Option<f64>,
    error: Option<f64>,
    white: PointCount,
    black: PointCount,
    against: Vec<Opponent<'a>>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct PointCount {
    games: u32,
    points: f64,
}

#[derive(Serialize)]
struct Opponent<'a> {
    name: &'a str,
    #[serde(flatten)]
    tally: PointCount,
}

impl PointCount {
    /// What one engine of a pairing, 0 or 1, has scored with White and with Black.
    fn by_colour(standings: &Standings, place: usize) -> [PointCount; 2] {
        [0, 1].map(|colour| {
            let [games, half_points] = standings.by_colour[colour ^ place];
            let points = f64::from(half_points) / 2.0;
            PointCount { games, points: if place == 0 { points } else { f64::from(games) - points } }
        })
    }

    fn plus(self, other: PointCount) -> PointCount {
        PointCount { games: self.games + other.games, points: self.points + other.points }
    }

    fn text(self) -> String {
        format!("{}/{}", self.points, self.games)
    }
}

/// The pairings of an engine: its opponent, its own place in the pairing, and their score.
fn pairings(progress: &MatchProgress, engine: usize) -> impl Iterator<Item = (usize, usize, &Standings)> {
    progress.standings.iter().filter_map(move |(pairing, standings)| {
        pairing.iter().position(|&it| it == engine).map(|place| (pairing[1 - place], place, standings))
    })
}

impl EngineRow<'_> {
    pub fn new(progress: &MatchProgress, engine: usize) -> EngineRow<'_> {
        let defeats = |cause| pairings(progress, engine).map(|(_, place, score)| score.defeats(place, cause)).sum();
        EngineRow {
            name: &progress.names[engine],
            illegal_moves: defeats(Cause::IllegalMove),
            crashes: defeats(Cause::Crash),
            time_losses: defeats(Cause::Time),
            hangs: defeats(Cause::Hang),
            disputes: defeats(Cause::Dispute),
        }
    }

    pub fn has_faults(&self) -> bool {
        self.illegal_moves + self.crashes + self.time_losses + self.hangs + self.disputes > 0
    }

    pub fn faults(&self) -> String {
        let EngineRow { name, illegal_moves, crashes, time_losses, hangs, disputes } = self;
        format!(
            "Faults  {name}: illegal moves {illegal_moves}, crashes {crashes}, losses on time {time_losses}, \
             hangs {hangs}, disputes {disputes}\n"
        )
    }
}

/// The best rated first, and among equals the one with the most points.
pub fn standings(progress: &MatchProgress) -> Vec<StandingsRow<'_>> {
    let ratings = progress.ratings();
    let row = |engine: usize| {
        let mut white = PointCount::default();
        let mut black = PointCount::default();
        let mut against = Vec::new();
        for (opponent, place, standings) in pairings(progress, engine) {
            let [with_white, with_black] = PointCount::by_colour(standings, place);
            white = white.plus(with_white);
            black = black.plus(with_black);
            against.push(Opponent { name: &progress.names[opponent], tally: with_white.plus(with_black) });
        }
        // Rounding makes equals equal, and adding 0 takes the sign from a zero.
        let rounded = |elo: f64| (elo * 100.0).round() / 100.0 + 0.0;
        let (elo, error) = ratings.as_ref().map(|all| (rounded(all[engine].elo), rounded(all[engine].error))).unzip();
        let engine = EngineRow::new(progress, engine);
        let total = white.plus(black);
        StandingsRow { engine, total, elo, error, white, black, against }
    };
    let mut rows: Vec<_> = (0..progress.names.len()).map(row).collect();
    rows.sort_by(|a, b| (b.elo, b.total.points).partial_cmp(&(a.elo, a.total.points)).expect("all are finite"));
    rows
}

/// A line for each engine with its score by colour.
pub fn colours(rows: &[StandingsRow]) -> String {
    let line = |row: &StandingsRow| {
        format!("Colours {}: {} with White, {} with Black\n", row.engine.name, row.white.text(), row.black.text())
    };
    rows.iter().map(line).collect()
}

/// The crosstable. The numbered columns have each engine's points against the engine of that rank.
pub fn text(rows: &[StandingsRow]) -> String {
    let titles = ["#", "Engine", "Elo", "+/-", "Points", "White", "Black"].map(String::from);
    let mut table = vec![titles.into_iter().chain((1..=rows.len()).map(|rank| rank.to_string())).collect::<Vec<_>>()];
    for (row, rank) in rows.iter().zip(1..) {
        let elo = row.elo.map_or("?".into(), |elo| format!("{:+}", elo.round() as i32));
        let error = row.error.map_or("?".into(), |error| format!("{error:.0}"));
        let against = |other: &StandingsRow| {
            let opponent = row.against.iter().find(|opponent| opponent.name == other.engine.name);
            opponent.map_or("-".into(), |opponent| opponent.tally.text())
        };
        let own = [format!("{rank}"), row.engine.name.into(), elo, error].into_iter();
        let scores = [row.total, row.white, row.black].map(PointCount::text);
        table.push(own.chain(scores).chain(rows.iter().map(against)).collect());
    }
    let width = |column: usize| table.iter().map(|cells| measure_text_width(&cells[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
    let line = |cells: &Vec<String>| {
        let side = |column| if column == 1 { Alignment::Left } else { Alignment::Right };
        let padded = cells.iter().enumerate().map(|(column, cell)| pad_str(cell, widths[column], side(column), None));
        padded.collect::<Vec<_>>().join("  ") + "\n"
    };
    table.iter().map(line).collect()
}
