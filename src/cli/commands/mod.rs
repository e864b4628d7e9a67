//! One file a subcommand: each reads its flags, calls the library, and prints.

pub mod analyse;
pub mod annotate;
pub mod bench;
pub mod book;
pub mod diagram;
pub mod gui;
pub mod manuals;
pub mod matches;
pub mod mate;
pub mod pack;
pub mod perft;
pub mod play;
pub mod prove;
pub mod puzzles;
pub mod register;
pub mod replay;
pub mod solve;
pub mod tables;
pub mod train;
pub mod turns;
pub mod units;
pub mod verify;
pub mod winboard;
