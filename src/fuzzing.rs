//! Each reader of outside input as a function of bytes, for `scripts/fuzz.sh`. A panic is a finding.

use std::io::{self, Cursor, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::board::Layout;
use crate::engine::Engine;
use crate::files::checksummed::{self, Kind};
use crate::progressive_giveaway::Unit;
use crate::progressive_giveaway::prover::Tables;
use crate::proofs::checker::{self, GIVEAWAY_PROOFS, Packed};
use crate::proofs::store::{CheckHooks, Store};
use crate::protocol::{self, Preset};
use crate::record::Record;
use crate::rules::Game;
use crate::search::Options;
use crate::variant::Variant;

/// Gives `bytes` to the reader of this name.
pub fn feed(reader: &str, bytes: &[u8]) {
    match reader {
        "fen" => fen(&String::from_utf8_lossy(bytes)),
        "layout" => layout(&String::from_utf8_lossy(bytes)),
        "record" => record(bytes),
        "xboard" | "uci" => talk(reader, bytes),
        "proof" => proof(bytes),
        "store" => store(bytes),
        "checkpoint" => checkpoint(bytes),
        _ => panic!("there is no reader {reader}"),
    }
}

/// A FEN, and on a second line some moves.
fn fen(text: &str) {
    let (fen, moves) = text.split_once('\n').unwrap_or((text, ""));
    for variant in Variant::all() {
        let Ok(mut game) = variant.game_from_fen(fen).inspect_err(|error| drop(error.to_string())) else { continue };
        assert_eq!(variant.game_from_fen(&game.fen()).map(|again| *again.position()).ok(), Some(*game.position()));
        play(&mut game, moves);
    }
}

/// A layout, and on a second line some moves on it.
fn layout(text: &str) {
    let (areas, moves) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(layout) = areas.parse::<Layout>().inspect_err(|error| drop(error.to_string())) else { return };
    assert_eq!(layout.to_string().parse().as_ref(), Ok(&layout));
    for variant in Variant::all().iter().filter(|variant| variant.new_game().areas().is_some()) {
        play(&mut variant.new_game().restarted_on(&layout), moves);
    }
}

fn play(game: &mut Game, moves: &str) {
    let before = *game.position();
    if let Err(error) = game.play(moves) {
        assert_eq!(*game.position(), before, "{error}");
    }
    for mv in game.legal_moves() {
        assert!(game.clone().play(&mv.to_string()).is_ok(), "{mv}");
    }
}

/// A game that is read must come back the same from its PGN.
fn record(bytes: &[u8]) {
    let read = |bytes: &[u8]| Record::read(Cursor::new(bytes.to_vec()), None);
    for record in read(bytes).filter_map(|record| record.inspect_err(|error| drop(error.to_string())).ok()) {
        record.pgn_for_xboard();
        let text = record.pgn();
        let again: Vec<_> = read(text.as_bytes()).map(|again| again.ok().map(|again| *again.game.position())).collect();
        assert_eq!(again, [Some(*record.game.position())], "{text}");
    }
}

/// The `quit` at the end stops any search. The commands that take long or much in spite of it are left out.
fn talk(first_line: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    if ["perft", "hint", "draw", "cores", "threads", "memory", "hash"].iter().any(|word| text.contains(word)) {
        return;
    }
    let options = Options { hash: 1, own_book: false, ..Options::default() };
    let engine = Engine::new(Variant::chess(), options).expect("one thread starts");
    let input = Cursor::new([first_line.as_bytes(), bytes, b"quit\n"].join(&b'\n'));
    protocol::serve(engine, Preset { variant: None, position: None }, input, io::sink()).expect("a sink takes all");
}

/// Four lines and a body that is not packed yet. No random file would get past the checksum.
fn proof(bytes: &[u8]) {
    let fields = bytes.split_inclusive(|&byte| byte == b'\n').take(4).map(<[u8]>::len).sum();
    let mut packed = DeflateEncoder::new(bytes[..fields].to_vec(), Compression::none());
    let packed = packed.write_all(&bytes[fields..]).and_then(|()| packed.finish()).expect("a vector takes all");
    for file in [bytes.to_vec(), with_checksum("proof", 1, bytes), with_checksum("proof", 1, &packed)] {
        drop(checker::verify(&file).map_err(|fault| fault.to_string()));
    }
    drop(Unit::read(&with_checksum("unit", 1, bytes)));
}

/// An index, an account and the turns of each proof, with a byte 254 after each, and none packed yet. A `#` in the index
/// stands for the length of the next proof's turns. What is valid must stay so in another file, and never contradict
/// itself.
fn store(bytes: &[u8]) {
    let mut parts = bytes.split(|&byte| byte == 254);
    let index = parts.next().unwrap_or_default();
    let account = Packed::new(parts.next().unwrap_or_default());
    let turns: Vec<Packed> = parts.map(Packed::new).collect();
    let index = turns.iter().fold(String::from_utf8_lossy(index).into_owned(), |index, turns| {
        index.replacen('#', &turns.bytes().len().to_string(), 1)
    });
    let index = Packed::new(index.as_bytes());
    let head =
        format!("variant progressive-giveaway\nindex {}\naccount {}\n", index.bytes().len(), account.bytes().len());
    let body = [&index, &account].into_iter().chain(&turns).flat_map(Packed::bytes).copied();
    let open = |file| Store::from_bytes("file", file);
    let valid = |store: &Store| {
        let findings = store.verifier(GIVEAWAY_PROOFS).findings(0, CheckHooks::heard_by(&|_, _| {}));
        Vec::from_iter(findings.into_iter().filter_map(|finding| Some(finding.checked.ok()?.bounds)))
    };
    valid(&open(with_checksum("proof", 2, bytes)));
    let store = open(with_checksum("proof", 2, &Vec::from_iter(head.bytes().chain(body))));
    assert!(valid(&store).iter().all(|bounds| bounds.at_least <= bounds.at_most));
    assert_eq!(valid(&open(store.to_bytes().expect("it is in memory"))), valid(&store));
}

fn with_checksum(name: &'static str, version: u32, content: &[u8]) -> Vec<u8> {
    checksummed::to_bytes(Kind { name, version }, &[], &[content])
}

/// The body of a checkpoint, whose other parts are read like those of a proof.
fn checkpoint(bytes: &[u8]) {
    let tables = Tables::new(1 << 20, Default::default(), None);
    if tables.load(&mut &bytes[..]).is_ok() {
        let mut saved = Vec::new();
        tables.save(Some(&mut &bytes[..]), &mut saved).expect("what loads is kept");
        tables.load(&mut &saved[..]).expect("what is saved loads");
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// Each file is named after its reader, and holds what the fuzzer starts from or what it has found.
    #[test]
    fn no_stored_input_is_a_finding() {
        let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/inputs")).unwrap();
        let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        assert!(paths.len() >= 7);
        for path in paths {
            println!("{}", path.display());
            let reader = path.file_name().unwrap().to_str().unwrap().split('-').next().unwrap();
            super::feed(reader, &fs::read(&path).unwrap());
        }
    }
}
