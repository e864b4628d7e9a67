//! A scripted engine, for both protocols.
//!
//! Its arguments are a log file and rules such as `go>info depth 1|bestmove a2a3`: a command's first word, and the
//! lines to answer with. Several rules for one word are used in turn, and the last one stays. A reply may also be
//! `CRASH`, `HANG` or `FLOOD`. The log gets `started PID`, and every line that the engine hears.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::{process, thread};

pub fn run(log: &str, rules: &[String]) {
    let mut log = OpenOptions::new().append(true).create(true).open(log).unwrap();
    let mut note = |line: &str| log.write_all(format!("{line}\n").as_bytes()).unwrap();
    note(&format!("started {}", process::id()));
    let mut rules: Vec<(&str, &str)> = rules.iter().map(|rule| rule.split_once('>').unwrap()).collect();
    for line in io::stdin().lines().map(Result::unwrap) {
        note(&line);
        let word = line.split(' ').next().unwrap();
        let fitting: Vec<usize> = (0..rules.len()).filter(|&i| rules[i].0 == word).collect();
        let replies = match fitting[..] {
            [] if word == "quit" => return,
            [] if word == "ping" => &line.replace("ping", "pong"),
            [] => usual_reply(word),
            [last] => rules[last].1,
            [next, ..] => rules.remove(next).1,
        };
        replies.split('|').for_each(reply);
    }
}

fn usual_reply(word: &str) -> &'static str {
    match word {
        "uci" => "id name Mock|option name UCI_Variant type combo default chess var progressive-giveaway|uciok",
        "isready" => "readyok",
        "protover" => {
            "feature myname=\"Mock\" variants=\"normal,progressive-anti\" ping=1 setboard=1 usermove=1 done=1"
        }
        _ => "",
    }
}

fn reply(line: &str) {
    match line {
        "CRASH" => {
            eprintln!("out of cheese");
            process::exit(3)
        }
        "HANG" => loop {
            thread::park();
        },
        "FLOOD" => while io::stdout().write_all(b"\xff\xfe noise\n").is_ok() {},
        _ => println!("{line}"),
    }
}
