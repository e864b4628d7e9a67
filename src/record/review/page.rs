//! The HTML page of a review. Its script comes first, so the page works even if it is cut short.

use html_escape::encode_text as text;

use super::game::Review;
use super::graph::graph;
use super::move_list::move_list;
use crate::html;
use crate::record::error::RecordError;
use crate::record::game_record::Record;
use crate::rules::Game;

/// One HTML file on which reviewed games can be stepped through. It comes in pieces, so that it can be written out
/// game by game. A page that lacks its last pieces shows the games that it has, and says that it is not complete.
///
/// ```
/// use slavina::record::{Review, ReviewPage};
/// use slavina::{Engine, Limits, Options, Record};
///
/// let record = Record::read("1. e4 2. d5 dxe4".as_bytes(), None).next().unwrap()?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(1000);
/// let review = Review::new(&mut Engine::new(record.game.variant(), Options::default())?, &record.game, &limits, || {});
///
/// let mut page = ReviewPage::default();
/// let html = page.add("Rossi & Bianchi", &record, &review) + &page.finish();
/// assert!(html.contains("<title>Rossi &amp; Bianchi</title>") && html.ends_with("</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct ReviewPage {
    is_begun: bool,
}

impl ReviewPage {
    /// The first piece, for a caller who wants it before the first game is reviewed. It is empty if that has been given.
    pub fn begin(&mut self, title: &str) -> String {
        if std::mem::replace(&mut self.is_begun, true) {
            return String::new();
        }
        html::head(title, include_str!("page.css"), &[include_str!("page.js")]) + include_str!("page.html")
    }

    /// The next piece of the page: one more game, with the record's own notes. The first gives the page its title.
    pub fn add(&mut self, title: &str, record: &Record, review: &Review) -> String {
        let game = review.game();
        let warnings = record.warnings.iter().map(|warning| format!("<p class=\"notice\">{}</p>\n", text(warning)));
        self.begin(title)
            + &format!(
                "<article class=\"{}\" data-areas=\"{}\" data-score=\"{}\">\n<h2>{}</h2>\n{}{}\n\
                 <div class=\"score\">\n<span class=\"badge\">{}</span>\n{}</div>\n<p class=\"result\">{}</p>\n</article>\n",
                if game.variant().is_progressive() { "progressive" } else { "alternating" },
                areas(game),
                record.score(),
                text(title),
                warnings.collect::<String>(),
                graph(game.rules(), review.turns()),
                game.variant().name(),
                move_list(record, review),
                text(&record.state()),
            )
    }

    /// The piece for a game that could not be read, which says why.
    pub fn add_bad(&mut self, title: &str, error: &RecordError) -> String {
        self.begin(title)
            + &format!(
                "<article class=\"bad\">\n<h2>{}</h2>\n<p class=\"result\">This game could not be read: {}</p>\n</article>\n",
                text(title),
                text(&error.to_string())
            )
    }

    /// The last piece of the page. It is empty if nothing was added.
    pub fn finish(self) -> String {
        if self.is_begun { "<hr id=\"complete\" hidden>\n</body>\n</html>\n".into() } else { String::new() }
    }
}

/// Such as `a2-b3 d4-d5`.
fn areas(game: &Game) -> String {
    let areas = game.areas().into_iter().flat_map(|layout| layout.areas());
    let corners = areas.filter_map(|area| Some(format!("{}-{}", area.iter().next()?, area.iter().last()?)));
    corners.collect::<Vec<_>>().join(" ")
}
