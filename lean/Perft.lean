import Std.Data.HashMap
import Std.Data.HashSet
import Basics

/-! Counts sequences of moves by the rules as they are written, with no table and nothing of `Moves.lean`. -/

instance (p : Position) (m : Move) : Decidable (p.CanTravel m) := by unfold Position.CanTravel; infer_instance
instance (p : Position) (m : Move) : Decidable (p.Capture m) := by unfold Position.Capture; infer_instance
instance (p : Position) (m : Move) : Decidable (p.Step m) := by unfold Position.Step; infer_instance

/-- Every man of the side to move, to every square, with every promotion. -/
def Position.attempts (p : Position) : List Move :=
  squares.flatMap fun source => match p.board[source] with
    | some man => if man.side = p.side then everyMove man.kind source else []
    | none => []

theorem Position.mem_attempts {p : Position} {m : Move} (travels : p.CanTravel m) : m ∈ p.attempts :=
  List.mem_flatMap.mpr ⟨m.source, mem_squares _, by rw [travels.left]; simp⟩

def Position.plainMoves (p : Position) : List Move :=
  let attempts := p.attempts
  p.choose (attempts.filter (p.Capture ·)) (attempts.filter (p.Step ·))

theorem Position.mem_plainMoves {p : Position} {m : Move} : m ∈ p.plainMoves ↔ p.Legal m := by
  apply mem_choose <;> intro _ <;> simp only [List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp]
  all_goals exact fun ⟨_, _, travels, _⟩ => mem_attempts travels

/-- How many sequences lead to each position. -/
abbrev Counts := Std.HashMap Position Nat

def Counts.add (counts : Counts) (p : Position) (count : Nat) : Counts := counts.alter p (·.getD 0 + count)

/-- A game that ends during the series counts, and one that had ended before does not. -/
def Counts.afterSeries (starts : Counts) (length : Nat) : Counts := Id.run do
  let mut current := starts
  let mut ended : Counts := ∅
  for made in [0:length] do
    let mut next : Counts := ∅
    for (p, count) in current do
      let moves := p.plainMoves
      if moves.isEmpty ∧ made > 0 then ended := ended.add p count
      for m in moves do next := next.add (p.play m) count
    current := next
  return ended.fold Counts.add current

/-- The sequences of so many whole turns, and the different arrangements of the men that they end in. -/
def perft (p : Position) (turns : Nat) : Nat × Nat :=
  let ends : Counts := turns.fold (fun turn _ counts => counts.afterSeries (p.series + turn)) {(p, 1)}
  let _ : Hashable (Vector (Option Man) 64) := ⟨hashBoard⟩
  (ends.values.sum, (Std.HashSet.ofList (ends.keys.map (·.board))).size)
