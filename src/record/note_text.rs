//! Notes as a reader is shown them: the symbol of a mark, and a comment's prose apart from its figures.

use super::pgn::Note;

/// The marks above 6 that annotators use. The symbols that few fonts have are words here.
const SYMBOLS: [(&[u8], &str); 26] = [
    (&[7, 8], "only move"),
    (&[9], "worst move"),
    (&[10, 11, 12], "="),
    (&[13], "unclear"),
    (&[14], "+="),
    (&[15], "=+"),
    (&[16], "±"),
    (&[17], "∓"),
    (&[18, 20], "+−"),
    (&[19, 21], "−+"),
    (&[22, 23], "zugzwang"),
    (&[24, 25, 26, 27, 28, 29], "space"),
    (&[30, 31, 32, 33, 34, 35], "development"),
    (&[36, 37, 38, 39], "initiative"),
    (&[40, 41], "attack"),
    (&[44, 45, 46, 47], "compensation"),
    (&[130, 131, 132, 133, 134, 135], "counterplay"),
    (&[136, 137, 138, 139], "time trouble"),
    (&[140], "with the idea"),
    (&[141], "aimed against"),
    (&[142], "better is"),
    (&[143], "worse is"),
    (&[144], "equivalent is"),
    (&[145], "RR"),
    (&[146], "N"),
    (&[201], "diagram"),
];

impl Note {
    /// A mark as people read it: a symbol, a word or two, or else `$` and its number.
    ///
    /// ```
    /// let symbols = [1, 16, 22, 99].map(|mark| slavina::Note::Mark(mark).symbol().unwrap());
    /// assert_eq!(symbols, ["!", "±", "zugzwang", "$99"]);
    /// ```
    pub fn symbol(&self) -> Option<String> {
        let Note::Mark(number @ 1..) = self else { return None };
        let listed = SYMBOLS.iter().find(|(numbers, _)| numbers.contains(number)).map(|&(_, symbol)| symbol);
        Some(self.sign().or(listed).map_or_else(|| format!("${number}"), String::from))
    }

    /// A comment without its [figures](Note::figures), if anything is left of it.
    ///
    /// ```
    /// let note = slavina::Note::Comment("+0.07/7 0.042s, a quiet move [%clk 0:02:59]".into());
    /// assert_eq!(note.prose().unwrap(), "a quiet move");
    /// assert_eq!(note.figures(), ["clock 0:02:59", "+0.07/7", "0.042s"]);
    /// ```
    pub fn prose(&self) -> Option<String> {
        let Note::Comment(text) = self else { return None };
        Some(part(text).0).filter(|prose| !prose.is_empty())
    }

    /// What programs have written into a comment: commands such as `[%clk 0:02:59]`, and an engine's score and time.
    pub fn figures(&self) -> Vec<String> {
        if let Note::Comment(text) = self { part(text).1 } else { Vec::new() }
    }
}

/// The prose and the figures.
fn part(comment: &str) -> (String, Vec<String>) {
    let mut figures = Vec::new();
    let mut words = Vec::new();
    let mut rest = comment;
    while let Some((before, (command, after))) =
        rest.split_once("[%").and_then(|(before, open)| Some((before, open.split_once(']')?)))
    {
        words.extend(before.split_whitespace());
        figures.push(command.strip_prefix("clk").map_or(command.into(), |time| format!("clock{time}")));
        rest = after;
    }
    words.extend(rest.split_whitespace());
    let count = engine_words(&words);
    figures.extend(words.drain(..count).map(|word| word.trim_end_matches(',').into()));
    (words.join(" "), figures)
}

/// How many of the first words are an engine's: `+0.07/7 0.042s`, `-M3/9 1:02`, `book`, `d=20, n=51234`.
fn engine_words(words: &[&str]) -> usize {
    let is_number = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || ".:".contains(c));
    let is_score = |word: &str| {
        let Some((score, depth)) = word.split_once('/') else { return false };
        // A result such as 1/2 has neither a sign nor a point.
        score.contains(['+', '-', '.', 'M', '#'])
            && is_number(score.trim_start_matches(['+', '-', 'M', '#']))
            && is_number(depth)
    };
    let is_time = |word: &str| word.strip_suffix("ms").or(word.strip_suffix('s')).is_some_and(is_number);
    let is_setting = |word: &str| {
        word.split_once('=').is_some_and(|(key, _)| !key.is_empty() && key.chars().all(|c| c.is_ascii_lowercase()))
    };
    let words: Vec<&str> = words.iter().map(|word| word.trim_end_matches(',')).collect();
    let is_figure = |&(index, word): &(usize, &&str)| {
        let follows_score = index == 1 && is_score(words[0]);
        let is_alone = words.len() == 1;
        is_score(word)
            || is_setting(word)
            || is_time(word) && (index > 0 || is_alone)
            || follows_score && is_number(word)
            || is_alone && word.eq_ignore_ascii_case("book")
    };
    words.iter().enumerate().take_while(is_figure).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_program_has_written_is_taken_out_of_a_comment() {
        for (comment, prose, figures) in [
            ("[%eval 0.17] [%clk 0:00:30]", "", "eval 0.17|clock 0:00:30"),
            ("Good. [%emt 0:00:03] Very.", "Good. Very.", "emt 0:00:03"),
            ("-M3/9 1:02", "", "-M3/9|1:02"),
            ("0.00/12 0.5s, Draw by repetition", "Draw by repetition", "0.00/12|0.5s"),
            ("+1.20/20 3.1s, n=51234, sd=30", "", "+1.20/20|3.1s|n=51234|sd=30"),
            ("book", "", "book"),
            ("0.003s", "", "0.003s"),
            ("book lines end here", "book lines end here", ""),
            ("1990s theory", "1990s theory", ""),
            ("1/2 was offered", "1/2 was offered", ""),
            ("e8=Q wins [%", "e8=Q wins [%", ""),
        ] {
            let parts = part(comment);
            assert_eq!(parts.0, prose);
            assert_eq!(parts.1.join("|"), figures);
        }
    }
}
