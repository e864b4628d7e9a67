import Basics

/-!
A quick generator of moves, and the proof that it lists just the legal ones.

Its tables are worked out from the rules when the program starts, so it has no geometry of its own.
-/

/-- A move that a man could make on an empty board, and the squares that it crosses. -/
structure Route where
  move : Move
  crossed : List Square

abbrev Shape := Move → Side → Bool

def routes (shape : Shape) (side : Side) (kind : Kind) (source : Square) : List Route :=
  ((everyMove kind source).filter fun m => m.PromotesRightly side && shape m side).map fun move =>
    { move, crossed := squares.filter (Between move.source · move.target) }

/-- The routes by side, kind and square. -/
abbrev Table := Vector (Vector (Vector (List Route) 64) 6) 2

def Table.of (shape : Shape) : Table :=
  .ofFn fun side => .ofFn fun kind => .ofFn (routes shape [Side.white, .black][side] kinds[kind])

@[inline] def Table.get (table : Table) (side : Side) (kind : Kind) (source : Square) : List Route :=
  table[side.index][kind.index][source]

theorem Table.get_of {shape side kind source} :
    (Table.of shape).get side kind source = routes shape side kind source := by
  simp only [Table.of, Table.get, Fin.getElem_fin, Vector.getElem_ofFn]
  cases side <;> cases kind <;> rfl

/-- The moves of the table that the side to move can travel, and whose target `fits`. -/
@[inline] def Table.moves (table : Table) (p : Position) (fits : Move → Bool) : List Move :=
  let side := p.side
  squares.foldl (init := []) fun found source =>
    match p.board[source] with
    | none => found
    | some man =>
      if man.side = side then
        (table.get side man.kind source).foldl (init := found) fun found route =>
          if fits route.move && route.crossed.all (p.board[·].isNone) then route.move :: found else found
      else found

theorem mem_foldl {α β} {add : List β → α → List β} {b : β} (Adds : α → Prop)
    (h : ∀ found a, b ∈ add found a ↔ b ∈ found ∨ Adds a) (list : List α) (found : List β) :
    b ∈ list.foldl add found ↔ b ∈ found ∨ ∃ a ∈ list, Adds a := by
  induction list generalizing found with
  | nil => simp
  | cons a rest ih => simp [ih, h, or_assoc]

theorem Table.mem_moves {shape p fits} {m : Move} :
    m ∈ (Table.of shape).moves p fits ↔ shape m p.side ∧ m.PromotesRightly p.side ∧ p.CanTravel m ∧ fits m := by
  let Takes (route : Route) := (fits route.move && route.crossed.all (p.board[·].isNone)) ∧ route.move = m
  unfold Table.moves
  rw [mem_foldl fun source => ∃ kind, p.board[source] = some ⟨p.side, kind⟩ ∧
    ∃ route ∈ routes shape p.side kind source, Takes route]
  · simp only [routes, Takes, Position.CanTravel, List.mem_map, List.mem_filter, mem_everyMove]
    constructor
    · rintro (impossible | ⟨_, -, _, stands, _, ⟨_, ⟨⟨rfl, rfl⟩, shaped⟩, rfl⟩, free, rfl⟩)
      · cases impossible
      · simp at shaped free
        grind
    · rintro ⟨shaped, promotes, ⟨stands, free⟩, fit⟩
      refine .inr ⟨_, mem_squares _, _, stands, _, ⟨m, ⟨⟨rfl, rfl⟩, by simp [shaped, promotes]⟩, rfl⟩, ?_, rfl⟩
      simp
      grind
  · intro found source
    rcases p.board[source] with _ | ⟨side, kind⟩
    · simp
    · by_cases own : side = p.side
      · simp only [own, if_true, Table.get_of]
        rw [mem_foldl Takes (by intro _ _; simp only [Takes]; split <;> grind)]
        simp
      · simp [own]

def captureTable : Table := .of (·.CaptureShape ·)
def stepTable : Table := .of (·.StepShape ·)

def Position.captures (p : Position) : List Move :=
  let enemy := p.side.other
  captureTable.moves p fun m => p.Holds enemy m.target || p.EnPassant m

def Position.steps (p : Position) : List Move :=
  stepTable.moves p fun m => p.board[m.target].isNone

theorem Position.mem_captures {p : Position} (m : Move) : m ∈ p.captures ↔ p.Capture m := by
  simp only [captures, captureTable, Table.mem_moves, Capture, Bool.or_eq_true, decide_eq_true_eq]

theorem Position.mem_steps {p : Position} (m : Move) : m ∈ p.steps ↔ p.Step m := by
  simp only [steps, stepTable, Table.mem_moves, Step, decide_eq_true_eq, Option.isNone_iff_eq_none]

def Position.legalMoves (p : Position) : List Move := p.choose p.captures p.steps

theorem Position.mem_legalMoves {p : Position} {m : Move} : m ∈ p.legalMoves ↔ p.Legal m :=
  mem_choose mem_captures mem_steps

instance (p : Position) (side : Side) : Decidable (p.WonBy side) :=
  decidable_of_iff (p.HasMen side.other ∧ (¬ p.HasMen side ∨ (p.side = side ∧ p.captures = [] ∧ p.steps = []))) <| by
    simp [Position.WonBy, List.eq_nil_iff_forall_not_mem, Position.mem_captures, Position.mem_steps, forall_and]
