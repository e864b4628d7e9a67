//! Proofs as a file. Version 1 holds one result that rests on nothing and on the narrow rule, and version 2 any proofs.

use std::io::{BufRead, Cursor, Read, Seek};

use super::bishop::EndingRule;
use super::bounds::{Bounds, GameValue};
use super::claim::{Claim, words};
use super::flaw::LineFlaw;
use super::games::ProofRules;
use super::packed::Packed;
use super::play::Verified;
use super::strategy::Proof;
use super::subject::{play_on, read_position, read_variant, write_position};
use crate::files::Fault;
use crate::files::checksummed::{self, Kind, Opened};
use crate::notation::read_fen;

pub const SINGLE: Kind = Kind { name: "proof", version: 1 };
pub const PACK: Kind = Kind { name: "proof", version: 2 };

/// The bytes in which the fields of a file of version 2 end.
const LONGEST_HEAD: u64 = 128;

/// The proofs of a file, which have not been checked.
pub struct ProofFile {
    /// The game of all that it holds.
    pub rules: &'static ProofRules,
    pub proofs: Vec<Proof>,
    /// The work that has gone into positions. A file of version 1 has none.
    pub account: Option<Packed>,
}

impl ProofFile {
    pub fn read(bytes: Vec<u8>) -> Result<ProofFile, Fault> {
        let mut file = checksummed::open(Cursor::new(&bytes[..]), if is_pack(&bytes) { PACK } else { SINGLE })?;
        if !is_pack(&bytes) {
            let game = read_position(&mut file)?;
            let value = file.field("result", str::parse::<GameValue>)?;
            let turns = Packed::within(file.body_range(), || Ok(bytes));
            let proof = Proof { game, bounds: value.into(), premises: Vec::new(), rule: EndingRule::Narrow, turns };
            return Ok(ProofFile { rules: ProofRules::of(&proof.game), proofs: vec![proof], account: None });
        }
        let (rules, index, account) = read_head(&mut file)?;
        let mut body = Packed::within(file.body_range(), || Ok(bytes));
        let index = body.split_off(index).map_err(|flaw| flaw.at("line 3 (index)"))?;
        ProofFile::from_parts(rules, &index, account, body)
    }

    /// Reads only the index of a file of version 2 that has this length, if that is in order. The rest is read, and its
    /// checksum tested, when a proof is first needed.
    pub fn read_lazily(mut file: impl Read + Seek + Send + 'static, length: u64) -> Option<ProofFile> {
        let end = checksummed::end_of_body(length)?;
        let mut head = Vec::new();
        file.by_ref().take(LONGEST_HEAD).read_to_end(&mut head).ok().filter(|_| is_pack(&head))?;
        let (rules, index, account) = read_head(&mut checksummed::glimpse(&head)).ok()?;
        let start: usize = head.split_inclusive(|&byte| byte == b'\n').take(4).map(<[u8]>::len).sum();
        let index = start..start.checked_add(index).filter(|&after| after <= end)?;
        file.by_ref().take(index.end as u64).read_to_end(&mut head).ok()?;
        let body = Packed::within(index.end..end, move || {
            file.rewind()?;
            let bytes = checksummed::load(file)?;
            checksummed::open(Cursor::new(&bytes), PACK)?;
            Ok(bytes)
        });
        ProofFile::from_parts(rules, &Packed::within(index, || Ok(head)), account, body).ok()
    }

    /// The `body` begins with so many bytes of the account.
    fn from_parts(
        rules: &'static ProofRules,
        index: &Packed,
        account: usize,
        mut body: Packed,
    ) -> Result<ProofFile, Fault> {
        let account = body.split_off(account).map_err(|flaw| flaw.at("line 4 (account)"))?;
        let mut proofs = Vec::new();
        index.read_lines("index", |line| read_line(rules, line, &mut proofs, &mut body))?;
        if body.size() > 0 {
            return Err(Fault::at(
                format!("byte {}", body.range.start + 1),
                "the last proof has ended, but not the file",
            ));
        }
        Ok(ProofFile { rules, proofs, account: Some(account) })
    }

    /// The bytes of a file of version 2.
    pub fn write(rules: &ProofRules, proofs: &[Proof], account: &str) -> Vec<u8> {
        let mut index = String::new();
        for Proof { game, bounds, premises, rule, turns } in proofs {
            let least = bounds.at_least.name();
            let most = bounds.at_most.name();
            let bytes = turns.size();
            index += &format!("proof {least} {most} {bytes} {};{}\n", game.fen(), game.series_moves());
            index.extend((*rule == EndingRule::Wide).then_some("rule wide\n"));
            index.extend(
                premises.iter().map(|(claim, position)| format!("premise {}\n", claim.write(&**rules, position))),
            );
        }
        let index = Packed::of_lines(&index);
        let account = Packed::of_lines(account);
        let [index_bytes, account_bytes] = [&index, &account].map(|part| part.size().to_string());
        let fields = [("variant", rules.name.into()), ("index", index_bytes), ("account", account_bytes)];
        let parts = [&index, &account].into_iter().chain(proofs.iter().map(|proof| &proof.turns));
        checksummed::to_bytes(PACK, &fields, &parts.map(Packed::bytes).collect::<Vec<_>>())
    }

    /// The bytes of a file for some proofs of one position, of version 1 if that can hold them.
    pub fn write_alone(proofs: &[Proof]) -> Vec<u8> {
        match proofs {
            [Proof { game, bounds, premises, rule: EndingRule::Narrow, turns }]
                if premises.is_empty() && bounds.value().is_some() =>
            {
                let fields = [&write_position(game)[..], &[("result", bounds.result().into())]].concat();
                checksummed::to_bytes(SINGLE, &fields, &[turns.bytes()])
            }
            _ => ProofFile::write(ProofRules::of(&proofs[0].game), proofs, ""),
        }
    }
}

/// The game, and the bytes of the index and of the account.
fn read_head(file: &mut Opened<impl BufRead>) -> Result<(&'static ProofRules, usize, usize), Fault> {
    Ok((read_variant(file)?, file.field("index", str::parse)?, file.field("account", str::parse)?))
}

pub fn is_pack(head: &[u8]) -> bool {
    head.starts_with(b"slavina proof 2")
}

/// A line of the index begins a proof, whose turns come next in the `body`, or says more of the last one.
fn read_line(rules: &ProofRules, line: &str, proofs: &mut Vec<Proof>, body: &mut Packed) -> Result<(), LineFlaw> {
    match words(line)? {
        ["premise", claim] => {
            proofs.last_mut().ok_or("no proof comes before it")?.premises.push(Claim::read(&**rules, claim)?)
        }
        ["rule", "wide"] => proofs.last_mut().ok_or("no proof comes before it")?.rule = EndingRule::Wide,
        ["proof", rest] => {
            let [least, most, bytes, place] = words(rest)?;
            let bounds = Bounds { at_least: least.parse()?, at_most: most.parse()? };
            if bounds.at_least > bounds.at_most || bounds == Bounds::default() {
                return Err("the two bounds make no claim".into());
            }
            let turns = body.split_off(bytes.parse().map_err(|_| "the length is not a number")?)?;
            let (fen, moves) = place.split_once(';').ok_or("the position has no `;`")?;
            let mut game = rules.game_at(read_fen(&**rules, fen)?);
            play_on(&mut game, moves)?;
            proofs.push(Proof { game, bounds, premises: Vec::new(), rule: EndingRule::Narrow, turns });
        }
        _ => return Err("it is none of `proof ..`, `premise ..` and `rule wide`".into()),
    }
    Ok(())
}

/// Checks the bytes of a file that holds one proof, by playing it against every reply. It needs no files and no
/// threads. For files with several proofs, and for a check that can be stopped, see
/// [`Store::verify`](crate::proofs::Store::verify).
///
/// ```
/// use slavina::proofs::{GameValue, verify};
///
/// # let bytes = include_bytes!("../../../tests/cases/win-1.proof");
/// assert_eq!(verify(bytes)?.bounds.value(), Some(GameValue::Win));
/// assert!(verify(&bytes[..200]).unwrap_err().is_invalid());
/// # Ok::<(), slavina::Fault>(())
/// ```
pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    match &ProofFile::read(bytes.to_vec())?.proofs[..] {
        [proof] => proof.check_by_itself(),
        proofs => Err(Fault::at("the index", format!("the file holds {} proofs, not one", proofs.len()))),
    }
}
