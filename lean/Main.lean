import Census
import Export
import Perft
import Theorem

/-! The program. It prints `Proven` only where it holds a proof. -/

def usage : String := "Usage:
  giveaway solution FILE                      checks that White wins with 1. a3, and loses with every other move
  giveaway check white|black FILE [TURN...]   checks that a side wins at the start, or after turns like e2e4 a7a6,b7b6
  giveaway perft TURNS [FEN]                  counts sequences of moves by the rules as they are written

FILE has the lines that `slavina verify --export` prints, and - is standard input."

/-- A command fails with a message about its input. -/
abbrev Command := ExceptT String IO

def load (path : String) : Command Strategy := do
  if ← System.FilePath.isDir path then
    throwThe IO.Error (.userError s!"{path} is a folder. `slavina verify {path} --export` prints its strategies")
  let stream ← if path = "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read
  let turns ← ExceptT.mk (Export.read path stream)
  return turns.strategy

/-- The position after whole series from the start. -/
def positionAfter (turns : List String) : Except String Position := do
  let mut p := start
  for written in (← turns.mapM Turn.read).flatten do
    let some ⟨m, _⟩ := p.find written | throw s!"{written} is not legal at {p.describe}"
    p := p.play m
  if p.made > 0 then throw s!"the moves stop inside series {p.series}"
  return p

def runSolution (path : String) : Command Unit := do
  let proven : Proven Solution ← MonadExcept.ofExcept (checkSolution (← load path))
  IO.println (proven.report .white)
  IO.println "Proven: White wins with 1. a3, and Black wins after every other first move."

def runCheck (side : Side) (path : String) (turns : List String) : Command Unit := do
  let p ← MonadExcept.ofExcept (positionAfter turns)
  let proven : Proven (Wins side p) ← MonadExcept.ofExcept (check (← load path) side p)
  IO.println (proven.report side)
  IO.println s!"Proven: {side.name} wins from {p.fen}"

def runPerft (fen : String) (turns : Nat) : Command Unit := do
  let p ← MonadExcept.ofExcept ((Position.read fen).mapError (s!"in the FEN {fen.quote}, {·}"))
  let (sequences, placements) := perft p turns
  IO.println s!"{sequences} sequences, {placements} placements"

def command : List String → Option (Command Unit)
  | ["solution", path] => runSolution path
  | "check" :: "white" :: path :: turns => runCheck .white path turns
  | "check" :: "black" :: path :: turns => runCheck .black path turns
  | ["perft", turns] => turns.toNat?.map (runPerft start.fen)
  | ["perft", turns, fen] => turns.toNat?.map (runPerft fen)
  | ["--help"] | ["-h"] => some (IO.println usage)
  | _ => none

/-- The status is 1 for input that is refused, and 2 for a bad call or a file that cannot be read. -/
def main (arguments : List String) : IO UInt32 := do
  let some run := command arguments | IO.eprintln usage; return 2
  match ← run.run.toBaseIO with
  | .ok (.ok ()) => return 0
  | .ok (.error fault) => IO.eprintln s!"Refused: {fault}"; return 1
  | .error fault => IO.eprintln s!"Error: {fault}"; return 2
