import Checker

/-! Counts what a check has seen, to show how far a win leans on our choices of rules. No verdict rests on this. -/

structure Census where
  turns : Nat := 0
  stuckInside : Nat := 0
  stuckAtStart : Nat := 0
  takenInside : Nat := 0
  takenAtEnd : Nat := 0
  enPassant : Nat := 0
  mostQuiet : Nat := 0

def Census.add (c : Census) (winner : Side) (p : Position) : Census :=
  let c := { c with
    enPassant := c.enPassant + (!p.enPassantSquares.isEmpty).toNat
    mostQuiet := max c.mostQuiet p.quietSeries }
  if ¬ p.HasMen winner then
    if p.made > 0 then { c with takenInside := c.takenInside + 1 } else { c with takenAtEnd := c.takenAtEnd + 1 }
  else if p.WonBy winner then
    if p.made > 0 then { c with stuckInside := c.stuckInside + 1 } else { c with stuckAtStart := c.stuckAtStart + 1 }
  else if p.side = winner then { c with turns := c.turns + 1 }
  else c

/-- Forgets the double steps that no pawn can punish, as a FEN does, so that a position is counted once. -/
def Packed.tidy (packed : Packed) : Packed :=
  if packed.doubleStepped.isEmpty ∧ packed.exposed.isEmpty then packed else
    let p := packed.unpack
    let exposed := squares.filter fun s => s ∈ p.exposed && p.enPassantSquares.any (·.file = s.file)
    { packed with doubleStepped := [], exposed }

def Census.of (winner : Side) (positions : Std.HashSet Packed) : Census :=
  let different : Std.HashSet Packed := positions.fold (·.insert ·.tidy) (.emptyWithCapacity positions.size)
  different.fold (·.add winner ·.unpack) {}

def Proven.report {claim : Prop} (proven : Proven claim) (winner : Side) : String :=
  let c := Census.of winner proven.positions
  let ends := c.stuckInside + c.stuckAtStart + c.takenInside + c.takenAtEnd
  let share (count : Nat) := s!"{count} ({(200 * count + ends) / (2 * ends)}%)"
  "\n".intercalate [
    s!"In {winner.name}'s win:",
    s!"  positions with a turn of {winner.name}: {c.turns}",
    s!"  moves of {winner.other.name} that were tried: {proven.replies}",
    s!"  positions with a capture en passant: {c.enPassant}",
    s!"  most quiet series in a row: {c.mostQuiet}",
    s!"  ends of the game: {ends}",
    s!"    no move, inside a series: {share c.stuckInside}",
    s!"    no move, at the start of a series: {share c.stuckAtStart}",
    s!"    last man taken, inside a series: {share c.takenInside}",
    s!"    last man taken, by the last move of a series: {share c.takenAtEnd}"]
