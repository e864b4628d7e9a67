/-!
# The rules of Progressive Giveaway

Compare this page with `docs/rules.md`, whose numbers it uses. Read `∧` as "and", `∨` as "or", `¬` as "not",
`∀` as "for every", `∃` as "there is", `∈` as "is among", and `A → B` as "if A, then B".
-/

/-! ## The men and the board -/

inductive Side | white | black
  deriving DecidableEq

def Side.other : Side → Side
  | white => black
  | black => white

inductive Kind | pawn | knight | bishop | rook | queen | king
  deriving DecidableEq

structure Man where
  side : Side
  kind : Kind
  deriving DecidableEq

/-- The squares are numbered from 0 to 63: a1, b1, ..., h1, a2, ..., h8. Files and ranks count from 1. -/
abbrev Square := Fin 64

def square (file rank : Nat) : Square := Fin.ofNat 64 (8 * (rank - 1) + (file - 1))
def Square.file (s : Square) : Nat := s.val % 8 + 1
def Square.rank (s : Square) : Nat := s.val / 8 + 1

/-- The rank as a side counts it, from its own end of the board. -/
def Square.rankFor (s : Square) : Side → Nat
  | .white => s.rank
  | .black => 9 - s.rank

/-- How many files, and how many ranks, two squares are apart. -/
def files (a b : Square) : Nat := max a.file b.file - min a.file b.file
def ranks (a b : Square) : Nat := max a.rank b.rank - min a.rank b.rank

/-- `s` lies on the straight line between `a` and `b`: going by way of it is no detour, and keeps the slope.
No square lies between the ends of a knight's move. -/
def Between (a s b : Square) : Prop :=
  s ≠ a ∧ s ≠ b ∧
  files a s + files s b = files a b ∧ ranks a s + ranks s b = ranks a b ∧
  files a s * ranks s b = ranks a s * files s b

/-! ## Positions (rule 1) -/

/-- A moment of a game, at the start of a series or inside one. -/
structure Position where
  /-- For each square, `some` man or `none`. -/
  board : Vector (Option Man) 64
  /-- The number of the series, which is also its length. -/
  series : Nat
  /-- The moves that have been made in it. -/
  made : Nat
  /-- The pawns that have made a double step in this series, and have stood still since. -/
  doubleStepped : List Square
  /-- The same of the previous series, until the first move of this one. En passant takes one of these. -/
  exposed : List Square
  /-- The number of the last series with a capture or a pawn move. -/
  lastProgress : Int
  deriving DecidableEq

def start : Position :=
  let kinds : Vector Kind 8 := #v[.rook, .knight, .bishop, .queen, .king, .bishop, .knight, .rook]
  let pieces (side : Side) : Vector (Option Man) 8 := kinds.map fun kind => some ⟨side, kind⟩
  let pawns (side : Side) : Vector (Option Man) 8 := Vector.replicate 8 (some ⟨side, .pawn⟩)
  let middle : Vector (Option Man) 32 := Vector.replicate 32 none
  { board := pieces .white ++ pawns .white ++ middle ++ pawns .black ++ pieces .black
    series := 1, made := 0, doubleStepped := [], exposed := [], lastProgress := 0 }

/-- The side to move. White has the odd series. -/
def Position.side (p : Position) : Side := if p.series % 2 = 1 then .white else .black

def Position.Holds (p : Position) (side : Side) (s : Square) : Prop := ∃ kind, p.board[s] = some ⟨side, kind⟩
def Position.HasMen (p : Position) (side : Side) : Prop := ∃ s, p.Holds side s

/-! ## How the men move (rule 3). There is no check and no castling. -/

structure Move where
  kind : Kind
  source : Square
  target : Square
  promotion : Option Kind
  deriving DecidableEq

/-- The move has the shape of that man's captures. -/
def Move.CaptureShape (m : Move) (side : Side) : Prop :=
  let across := files m.source m.target
  let along := ranks m.source m.target
  match m.kind with
  | .pawn => across = 1 ∧ m.target.rankFor side = m.source.rankFor side + 1
  | .knight => (across = 1 ∧ along = 2) ∨ (across = 2 ∧ along = 1)
  | .bishop => across = along
  | .rook => across = 0 ∨ along = 0
  | .queen => across = along ∨ across = 0 ∨ along = 0
  | .king => across ≤ 1 ∧ along ≤ 1

abbrev Move.DoubleStep (m : Move) (side : Side) : Prop :=
  m.kind = .pawn ∧ m.source.rankFor side = 2 ∧ m.target.rankFor side = 4

/-- The move has the shape of that man's other moves, which differs only for a pawn. -/
def Move.StepShape (m : Move) (side : Side) : Prop :=
  if m.kind = .pawn then
    m.source.file = m.target.file ∧ (m.target.rankFor side = m.source.rankFor side + 1 ∨ m.DoubleStep side)
  else
    m.CaptureShape side

/-- A pawn that reaches the last rank must promote, and no other man may. -/
def Move.PromotesRightly (m : Move) (side : Side) : Prop :=
  if m.kind = .pawn ∧ m.target.rankFor side = 8 then
    m.promotion ∈ [some .king, some .queen, some .rook, some .bishop, some .knight]
  else
    m.promotion = none

/-- The side to move has that man on that square, and nothing stands in its way. -/
def Position.CanTravel (p : Position) (m : Move) : Prop :=
  p.board[m.source] = some ⟨p.side, m.kind⟩ ∧ ∀ s, Between m.source s m.target → p.board[s] = none

/-- Where a pawn stands that this move would take en passant. -/
def Move.beside (m : Move) : Square := square m.target.file m.source.rank

/-- A pawn goes to the square that an exposed pawn has passed, and that square is empty. -/
abbrev Position.EnPassant (p : Position) (m : Move) : Prop :=
  m.kind = .pawn ∧ m.beside ∈ p.exposed ∧ p.board[m.target] = none

def Position.Capture (p : Position) (m : Move) : Prop :=
  m.CaptureShape p.side ∧ m.PromotesRightly p.side ∧ p.CanTravel m ∧ (p.Holds p.side.other m.target ∨ p.EnPassant m)

def Position.Step (p : Position) (m : Move) : Prop :=
  m.StepShape p.side ∧ m.PromotesRightly p.side ∧ p.CanTravel m ∧ p.board[m.target] = none

/-! ## Playing a move (rules 1 and 2) -/

/-- The finished series in a row that had no capture and no pawn move. -/
def Position.quietSeries (p : Position) : Nat := (p.series - 1 - p.lastProgress).toNat

/-- Play stops when the last enemy man is taken, even inside a series, and after ten quiet series. -/
def Position.Stopped (p : Position) : Prop := ¬ p.HasMen p.side.other ∨ p.quietSeries ≥ 10

/-- If you can capture, you must. -/
def Position.Legal (p : Position) (m : Move) : Prop :=
  ¬ p.Stopped ∧ (p.Capture m ∨ (p.Step m ∧ ¬ ∃ other, p.Capture other))

/-- The position after a legal move. -/
def Position.play (p : Position) (m : Move) : Position :=
  let man := match m.promotion with
    | some kind => some ⟨p.side, kind⟩
    | none => p.board[m.source]
  let board := (p.board.set m.source none).set m.target man
  let board := if p.EnPassant m then board.set m.beside none else board
  let doubleStepped := if m.DoubleStep p.side then m.target :: p.doubleStepped else p.doubleStepped.erase m.source
  let lastProgress : Int := if m.kind = .pawn ∨ p.board[m.target].isSome then p.series else p.lastProgress
  if p.made + 1 < p.series then
    { board, lastProgress, series := p.series, made := p.made + 1, doubleStepped, exposed := [] }
  else
    { board, lastProgress, series := p.series + 1, made := 0, doubleStepped := [], exposed := doubleStepped }

/-! ## Winning (rule 4) -/

/-- A side has won if it has no men, or no move when one is due, at the start of a series or inside it.
But a side that has taken the last enemy man has lost. This holds after the tenth quiet series too. -/
def Position.WonBy (p : Position) (side : Side) : Prop :=
  p.HasMen side.other ∧ (¬ p.HasMen side ∨ (p.side = side ∧ ¬ ∃ m, p.Capture m ∨ p.Step m))

/-- `Wins side p`: that side can force a win from the position `p`, in a finite number of moves. That is so in these
three cases and no others. A drawn game fits none of them, since it is not won and has no legal move. -/
inductive Wins (side : Side) : Position → Prop
  /-- It has won already. -/
  | now {p : Position} : p.WonBy side → Wins side p
  /-- It is to move, and wins after some legal move. -/
  | byMove {p : Position} (m : Move) : p.side = side → p.Legal m → Wins side (p.play m) → Wins side p
  /-- The other side is to move and has a legal move, and after every one of them this side wins. -/
  | byEveryReply {p : Position} :
      p.side ≠ side → (∃ m, p.Legal m) → (∀ m, p.Legal m → Wins side (p.play m)) → Wins side p

/-! ## The solution -/

def a3 : Move := { kind := .pawn, source := square 1 2, target := square 1 3, promotion := none }

/-- White wins the game, and does so with 1. a3. Black wins after every other first move. -/
def Solution : Prop :=
  Wins .white start ∧ Wins .white (start.play a3) ∧ ∀ m, start.Legal m → m ≠ a3 → Wins .black (start.play m)
