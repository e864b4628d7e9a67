//! Proofs as a file. Version 1 holds one result that rests on nothing and on the narrow rule, and version 2 any proofs.

use std::fs::File;
use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use super::bounds::{Bounds, GameValue};
use super::checker::Verified;
use super::claim::{Claim, game_at, is_about, play_on, read_position, read_variant, words, write_position};
use super::endings::BishopRule;
use super::packed::Packed;
use super::strategy::Proof;
use crate::files::checksummed::{self, Kind, Opened};
use crate::files::{Destination, Fault, FileError};
use crate::notation::read_fen;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, PROGRESSIVE_GIVEAWAY_NAME};

pub const SINGLE: Kind = Kind { name: "proof", version: 1 };
pub const PACK: Kind = Kind { name: "proof", version: 2 };

/// The bytes of a file that is worth reading in part, and those in which its fields end.
const LARGE: usize = 1 << 16;
const LONGEST_HEAD: u64 = 128;

/// The proofs of a file, which have not been checked.
pub struct ProofFile {
    pub proofs: Vec<Proof>,
    /// The work that has gone into positions. A file of version 1 has none.
    pub account: Option<Packed>,
}

impl ProofFile {
    pub fn read(bytes: Vec<u8>) -> Result<ProofFile, Fault> {
        let mut file = checksummed::open(Cursor::new(&bytes[..]), if is_pack(&bytes) { PACK } else { SINGLE })?;
        if !is_pack(&bytes) {
            let (game, value) = (read_position(&mut file)?, file.field("result", str::parse::<GameValue>)?);
            let turns = Packed::within(file.body_range(), || Ok(bytes));
            let proof = Proof { game, bounds: value.into(), premises: Vec::new(), rule: BishopRule::Narrow, turns };
            return Ok(ProofFile { proofs: vec![proof], account: None });
        }
        let (index, account) = read_sizes(&mut file)?;
        let mut body = Packed::within(file.body_range(), || Ok(bytes));
        let index = body.split_off(index).map_err(|reason| Fault::at("line 3 (index)", reason))?;
        ProofFile::from_parts(&index, account, body)
    }

    /// Reads only the index of a large file of version 2, if that is in order. The rest is read, and its checksum
    /// tested, when a proof is first needed.
    pub fn peek(path: &Path) -> Option<ProofFile> {
        let (file, mut head) = (File::open(path).ok()?, Vec::new());
        let end = checksummed::end_of_body(file.metadata().ok()?.len()).filter(|&end| end > LARGE)?;
        (&file).take(LONGEST_HEAD).read_to_end(&mut head).ok().filter(|_| is_pack(&head))?;
        let (index, account) = read_sizes(&mut checksummed::glimpse(&head)).ok()?;
        let start: usize = head.split_inclusive(|&byte| byte == b'\n').take(4).map(<[u8]>::len).sum();
        let index = start..start.checked_add(index).filter(|&after| after <= end)?;
        file.take(index.end as u64).read_to_end(&mut head).ok()?;
        let path = path.to_owned();
        let body = Packed::within(index.end..end, move || {
            let bytes = checksummed::load_file(&path).map_err(|error| error.to_string())?;
            checksummed::open(Cursor::new(&bytes), PACK).map_err(|fault| fault.to_string())?;
            Ok(bytes)
        });
        ProofFile::from_parts(&Packed::within(index, || Ok(head)), account, body).ok()
    }

    /// The `body` begins with so many bytes of the account.
    fn from_parts(index: &Packed, account: usize, mut body: Packed) -> Result<ProofFile, Fault> {
        let account = body.split_off(account).map_err(|reason| Fault::at("line 4 (account)", reason))?;
        let mut proofs = Vec::new();
        index.read_lines("index", |line| read_line(line, &mut proofs, &mut body))?;
        if body.size() > 0 {
            return Err(Fault::at(
                format!("byte {}", body.range.start + 1),
                "the last proof has ended, but not the file",
            ));
        }
        Ok(ProofFile { proofs, account: Some(account) })
    }

    /// The bytes of a file of version 2.
    pub fn write(proofs: &[Proof], account: &str) -> Vec<u8> {
        let mut index = String::new();
        for Proof { game, bounds, premises, rule, turns } in proofs {
            let (least, most, bytes) = (bounds.at_least.name(), bounds.at_most.name(), turns.size());
            index += &format!("proof {least} {most} {bytes} {};{}\n", game.fen(), game.series_moves());
            index.extend((*rule == BishopRule::Wide).then_some("rule wide\n"));
            index.extend(premises.iter().map(|(claim, position)| format!("premise {}\n", claim.write(position))));
        }
        let (index, account) = (Packed::new(index.as_bytes()), Packed::new(account.as_bytes()));
        let [index_bytes, account_bytes] = [&index, &account].map(|part| part.size().to_string());
        let fields =
            [("variant", PROGRESSIVE_GIVEAWAY_NAME.into()), ("index", index_bytes), ("account", account_bytes)];
        let parts = [&index, &account].into_iter().chain(proofs.iter().map(|proof| &proof.turns));
        checksummed::to_bytes(PACK, &fields, &parts.map(Packed::bytes).collect::<Vec<_>>())
    }

    /// The bytes of a file for the proofs of one position, of version 1 if that can hold them.
    pub fn write_alone(proofs: &[Proof]) -> Vec<u8> {
        match proofs {
            [Proof { game, bounds, premises, rule: BishopRule::Narrow, turns }]
                if premises.is_empty() && bounds.value().is_some() =>
            {
                let fields = [&write_position(game)[..], &[("result", bounds.result().into())]].concat();
                checksummed::to_bytes(SINGLE, &fields, &[turns.bytes()])
            }
            _ => ProofFile::write(proofs, ""),
        }
    }
}

/// The bytes of the index and of the account.
fn read_sizes(file: &mut Opened<impl BufRead>) -> Result<(usize, usize), Fault> {
    read_variant(file)?;
    Ok((file.field("index", str::parse)?, file.field("account", str::parse)?))
}

fn is_pack(head: &[u8]) -> bool {
    head.starts_with(b"slavina proof 2")
}

/// A line of the index begins a proof, whose turns come next in the `body`, or says more of the last one.
fn read_line(line: &str, proofs: &mut Vec<Proof>, body: &mut Packed) -> Result<(), String> {
    match words(line)? {
        ["premise", claim] => proofs.last_mut().ok_or("no proof comes before it")?.premises.push(Claim::read(claim)?),
        ["rule", "wide"] => proofs.last_mut().ok_or("no proof comes before it")?.rule = BishopRule::Wide,
        ["proof", rest] => {
            let [least, most, bytes, place] = words(rest)?;
            let bounds = Bounds { at_least: least.parse()?, at_most: most.parse()? };
            if bounds.at_least > bounds.at_most || bounds == Bounds::default() {
                return Err(format!("from {least} to {most} is no claim"));
            }
            let turns = body.split_off(bytes.parse().map_err(|_| "the length is not a number")?)?;
            let (fen, moves) = place.split_once(';').ok_or("the position has no `;`")?;
            let mut game = game_at(read_fen(&RULES, fen).map_err(|error| error.to_string())?);
            play_on(&mut game, moves)?;
            proofs.push(Proof { game, bounds, premises: Vec::new(), rule: BishopRule::Narrow, turns });
        }
        _ => return Err("it is none of `proof ..`, `premise ..` and `rule wide`".into()),
    }
    Ok(())
}

/// The place for the proof of a position. A file that is there must be a proof of the same position, unless `force`
/// is given.
pub fn proof_destination(path: &Path, game: &Game, force: bool) -> Result<Destination, FileError> {
    let (game, own) = (game.clone(), path.to_owned());
    Destination::claim(path, force, move |head| {
        if !is_pack(head) {
            return is_about(head, SINGLE, &game);
        }
        let bytes = checksummed::load_file(&own).map_err(|error| error.to_string())?;
        let file = ProofFile::read(bytes).map_err(|fault| fault.to_string())?;
        match file.proofs.iter().find(|proof| proof.game.position() != game.position()) {
            Some(other) => Err(format!("this proof belongs to another position, {}", other.game.fen_and_moves())),
            None if file.account.is_some_and(|account| account.unpack(0).is_err()) => {
                Err("it is part of a store".into())
            }
            None => Ok(()),
        }
    })
}

/// Checks the bytes of a file that holds one proof, by playing it against every reply. See
/// [`Solver`](crate::progressive_giveaway::Solver).
pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    match &ProofFile::read(bytes.to_vec())?.proofs[..] {
        [proof] => proof.check_by_itself(),
        proofs => Err(Fault::at("the index", format!("the file holds {} proofs, not one", proofs.len()))),
    }
}
