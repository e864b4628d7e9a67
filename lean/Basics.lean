import Rules

/-! What a program needs in order to run the rules: lists of all squares and moves, and a test for each condition. -/

def squares : List Square := List.finRange 64

@[simp] theorem mem_squares (s : Square) : s ∈ squares := List.mem_finRange s

def kinds : List Kind := [.pawn, .knight, .bishop, .rook, .queen, .king]

@[simp] theorem mem_kinds (kind : Kind) : kind ∈ kinds := by cases kind <;> decide

/-- Everything that can be written as a move of this man, whether it makes sense or not. -/
def everyMove (kind : Kind) (source : Square) : List Move :=
  squares.flatMap fun target => (none :: kinds.map some).map ({ kind, source, target, promotion := · })

@[simp] theorem mem_everyMove {m : Move} {kind source} :
    m ∈ everyMove kind source ↔ m.kind = kind ∧ m.source = source := by
  obtain ⟨_, _, _, promotion⟩ := m
  cases promotion <;> simp [everyMove] <;> grind

instance (a s b : Square) : Decidable (Between a s b) := by unfold Between; infer_instance

instance (m : Move) (side : Side) : Decidable (m.CaptureShape side) := by
  unfold Move.CaptureShape
  cases m.kind <;> dsimp only <;> infer_instance

instance (m : Move) (side : Side) : Decidable (m.StepShape side) := by unfold Move.StepShape; infer_instance

instance (m : Move) (side : Side) : Decidable (m.PromotesRightly side) := by
  unfold Move.PromotesRightly; infer_instance

@[inline] instance (p : Position) (side : Side) (s : Square) : Decidable (p.Holds side s) :=
  decidable_of_iff (p.board[s].any (·.side = side)) <| by
    unfold Position.Holds
    rcases p.board[s] with _ | ⟨_, _⟩ <;> simp

def Position.hasMen (p : Position) (side : Side) : Bool := squares.any (p.Holds side ·)

instance (p : Position) (side : Side) : Decidable (p.HasMen side) :=
  decidable_of_iff (p.hasMen side) (by simp [Position.hasMen, Position.HasMen])

instance (p : Position) : Decidable p.Stopped := by unfold Position.Stopped; infer_instance

/-- The legal moves, given the captures and the steps. Being a macro, it lists the steps only if they are needed. -/
@[macro_inline] def Position.choose (p : Position) (captures steps : List Move) : List Move :=
  if p.Stopped then [] else match captures with
    | [] => steps
    | m :: others => m :: others

theorem Position.mem_choose {p : Position} {captures steps : List Move} {m : Move}
    (hCaptures : ∀ m, m ∈ captures ↔ p.Capture m) (hSteps : ∀ m, m ∈ steps ↔ p.Step m) :
    m ∈ p.choose captures steps ↔ p.Legal m := by
  simp only [choose, Legal, ← hCaptures, ← hSteps]
  by_cases stopped : p.Stopped <;> cases captures <;> simp [stopped]

def Side.index : Side → Fin 2
  | .white => 0 | .black => 1

def Kind.index : Kind → Fin 6
  | .pawn => 0 | .knight => 1 | .bishop => 2 | .rook => 3 | .queen => 4 | .king => 5
