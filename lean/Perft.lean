import Std.Data.HashMap
import Std.Data.HashSet
import Packed

/-! Counts sequences of moves by the rules as they are written, with no table and nothing of `Moves.lean`. -/

def Position.canTravel (p : Position) (m : Move) : Bool :=
  p.board[m.source] = some ⟨p.side, m.kind⟩ && squares.all fun s => p.board[s].isNone || !Between m.source s m.target

theorem Position.canTravel_iff {p : Position} {m : Move} : p.canTravel m ↔ p.CanTravel m := by
  simp [canTravel, CanTravel]
  grind

/-- Every man of the side to move, to every square, with every promotion. -/
def Position.attempts (p : Position) : List Move :=
  squares.flatMap fun source => match p.board[source] with
    | some man => if man.side = p.side then everyMove man.kind source else []
    | none => []

theorem Position.mem_attempts {p : Position} {m : Move} (travels : p.CanTravel m) : m ∈ p.attempts :=
  List.mem_flatMap.mpr ⟨m.source, mem_squares _, by rw [travels.left]; simp⟩

def Position.plainMoves (p : Position) : List Move :=
  let attempts := p.attempts.filter (·.PromotesRightly p.side)
  let captures := attempts.filter fun m => m.CaptureShape p.side ∧ (p.Holds p.side.other m.target ∨ p.EnPassant m)
  let steps := attempts.filter fun m => m.StepShape p.side ∧ p.board[m.target] = none
  p.choose (captures.filter p.canTravel) (steps.filter p.canTravel)

theorem Position.mem_plainMoves {p : Position} {m : Move} : m ∈ p.plainMoves ↔ p.Legal m := by
  apply mem_choose <;> intro m <;> have := @mem_attempts p m
  all_goals simp only [List.mem_filter, decide_eq_true_eq, canTravel_iff, Capture, Step]; grind

/-- How many sequences lead to each position. -/
abbrev Counts := Std.HashMap Packed Nat

def Counts.add (counts : Counts) (p : Position) (count : Nat) : Counts := counts.alter p.pack (·.getD 0 + count)

/-- A game that ends during the series counts, and one that had ended before does not. -/
def Counts.afterSeries (starts : Counts) (length : Nat) : Counts := Id.run do
  let mut current := starts
  let mut ended : Counts := ∅
  for made in [0:length] do
    let mut next : Counts := ∅
    for (packed, count) in current do
      let p := packed.unpack
      let moves := p.plainMoves
      if moves.isEmpty ∧ made > 0 then ended := ended.add p count
      for m in moves do next := next.add (p.play m) count
    current := next
  return ended.fold (·.add ·.unpack) current

/-- The sequences of so many whole turns, and the different arrangements of the men that they end in. -/
def perft (p : Position) (turns : Nat) : Nat × Nat :=
  let ends : Counts := turns.fold (fun turn _ counts => counts.afterSeries (p.series + turn)) {(p.pack, 1)}
  (ends.values.sum, (Std.HashSet.ofList (ends.keys.map (·.board))).size)
