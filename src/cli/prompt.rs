//! Reading the player's lines, with editing, history and completion.

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};
use slavina::Game;

pub struct Prompt {
    editor: Editor<Words, DefaultHistory>,
    commands: Vec<&'static str>,
}

/// Completes commands, and the moves that are legal after those already on the line.
struct Words(Game, Vec<&'static str>);

pub fn legal_moves(game: &Game) -> Vec<String> {
    let mut moves: Vec<_> = game.legal_moves().into_iter().flat_map(|mv| game.algebraic(&[mv])).collect();
    moves.sort();
    moves
}

impl Prompt {
    pub fn new(commands: Vec<&'static str>) -> rustyline::Result<Prompt> {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Editor::with_config(config).map(|editor| Prompt { editor, commands })
    }

    /// The next line that is not blank, unless the player has left.
    pub fn read(&mut self, game: &Game) -> rustyline::Result<Option<String>> {
        self.editor.set_helper(Some(Words(game.clone(), self.commands.clone())));
        loop {
            match self.editor.readline("> ") {
                Ok(line) if line.trim().is_empty() => {}
                Ok(line) => return Ok(Some(line.trim_start_matches('\u{feff}').trim().into())),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    log::error!("that line is not UTF-8");
                }
                Err(error) => return Err(error),
            }
        }
    }
}

impl Completer for Words {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',']).map_or(0, |gap| gap + 1);
        let mut game = self.0.clone();
        let goes_on = game.play(&line[..start]).is_ok() && game.side() == self.0.side();
        let mut words = if goes_on { legal_moves(&game) } else { Vec::new() };
        words.extend(self.1.iter().filter(|_| start == 0 && cursor > 0).map(ToString::to_string));
        words.retain(|word| word.starts_with(&line[start..cursor]));
        Ok((start, words))
    }
}

impl Hinter for Words {
    type Hint = String;
}

impl Highlighter for Words {}

impl Validator for Words {}

impl Helper for Words {}
