import Moves

/-! Moves and positions as text, in the notation of `docs/rules.md`. -/

def Side.name : Side → String
  | .white => "White" | .black => "Black"

def Kind.letter : Kind → Char
  | .pawn => 'p' | .knight => 'n' | .bishop => 'b' | .rook => 'r' | .queen => 'q' | .king => 'k'

def Kind.read (letter : Char) : Option Kind := kinds.find? (·.letter = letter)

def Man.letter (man : Man) : Char := if man.side = .white then man.kind.letter.toUpper else man.kind.letter

def Man.read (letter : Char) : Option Man :=
  (Kind.read letter.toLower).map (⟨if letter.isUpper then .white else .black, ·⟩)

def Square.name (s : Square) : String := s!"{Char.ofNat ('a'.toNat + s.file - 1)}{s.rank}"

def Square.read (file rank : Char) : Option Square := do
  guard ('a' ≤ file ∧ file ≤ 'h' ∧ '1' ≤ rank ∧ rank ≤ '8')
  return square (file.toNat - 'a'.toNat + 1) (rank.toNat - '0'.toNat)

/-- A move as it is written, such as `a7a8k`. It does not name the man. -/
structure Written where
  source : Square
  target : Square
  promotion : Option Kind

abbrev Turn := List Written

instance : ToString Written :=
  ⟨fun w => w.source.name ++ w.target.name ++ (w.promotion.map (·.letter.toString)).getD ""⟩

def Written.read (text : String) : Option Written :=
  match text.toList with
  | [a, b, c, d] => return ⟨← Square.read a b, ← Square.read c d, none⟩
  | [a, b, c, d, e] => return ⟨← Square.read a b, ← Square.read c d, some (← Kind.read e)⟩
  | _ => none

def Turn.text (turn : Turn) : String := ",".intercalate (turn.map toString)

def fields (text : String) (separator : Char) : List String := (text.split separator).toStringList

def Turn.read (text : String) : Except String Turn :=
  (fields text ',').mapM fun word =>
    (Written.read word).elim (throw s!"{word.quote} is not a move like e2e4 or a7a8k") pure

/-- The legal move that is written so. -/
def Position.find (p : Position) (w : Written) : Option { m : Move // p.Legal m } :=
  match found : p.legalMoves.find? fun m => m.target = w.target ∧ m.source = w.source ∧ m.promotion = w.promotion with
  | some m => some ⟨m, mem_legalMoves.mp (List.mem_of_find?_eq_some found)⟩
  | none => none

/-- The squares onto which a pawn can capture en passant, from the a-file on. -/
def Position.enPassantSquares (p : Position) : List Square :=
  if p.exposed.isEmpty then [] else (((p.captures.filter (p.EnPassant ·)).map (·.target)).mergeSort).eraseDups

def Position.placement (p : Position) : String := Id.run do
  let mut text := ""
  for row in [0:8] do
    if row > 0 then text := text.push '/'
    let mut empty := 0
    for file in [1:9] do
      match p.board[square file (8 - row)] with
      | none => empty := empty + 1
      | some man =>
        if empty > 0 then text := text.push empty.digitChar
        text := text.push man.letter
        empty := 0
    if empty > 0 then text := text.push empty.digitChar
  return text

def Position.fen (p : Position) : String :=
  let side := if p.side = .white then "w" else "b"
  let passed := if p.enPassantSquares.isEmpty then "-" else String.join (p.enPassantSquares.map Square.name)
  s!"{p.placement} {side} - {passed} {p.quietSeries} {p.series}"

/-- A FEN cannot say that a series has begun. -/
def Position.describe (p : Position) : String :=
  if p.made = 0 then p.fen else s!"{p.fen} (the board after move {p.made} of that series)"

def readRank (text : String) : Except String (Array (Option Man)) := do
  let mut men := #[]
  for letter in text.toList do
    if '1' ≤ letter ∧ letter ≤ '8' then
      men := men ++ Array.replicate (letter.toNat - '0'.toNat) none
    else
      let some man := Man.read letter | throw s!"{letter.quote} is not a man"
      men := men.push (some man)
  if men.size ≠ 8 then throw s!"the rank {text.quote} has {men.size} squares"
  return men

def readBoard (text : String) : Except String (Vector (Option Man) 64) := do
  let men ← (fields text '/').reverse.foldlM (fun men rank => (men ++ ·) <$> readRank rank) (.emptyWithCapacity 64)
  if whole : men.size = 64 then return ⟨men, whole⟩ else throw s!"the board has {men.size / 8} ranks"

def readSquares : List Char → Option (List Square)
  | [] => some []
  | [_] => none
  | file :: rank :: rest => return (← Square.read file rank) :: (← readSquares rest)

def Position.read (fen : String) : Except String Position := do
  let [board, side, castling, passed, quiet, series] := fields fen ' ' | throw "a FEN has six fields"
  let board ← readBoard board
  let some quiet := quiet.toNat? | throw s!"{quiet.quote} is not a count of quiet series"
  let some series := series.toNat?.filter (fun n => 1 ≤ n ∧ n ≤ 999)
    | throw s!"{series.quote} is not a series from 1 to 999"
  let lastProgress : Int := series - 1 - quiet
  let p : Position := { board, series, made := 0, doubleStepped := [], exposed := [], lastProgress }
  if side ≠ (if p.side = .white then "w" else "b") then
    throw s!"series {series} is {p.side.name}'s, but the side is {side.quote}"
  if castling ≠ "-" then throw "there is no castling, so the third field must be -"
  let some passed := if passed = "-" then some [] else readSquares passed.toList
    | throw s!"{passed.quote} is not a list of en passant squares"
  let pawns := (passed.filter (·.rankFor p.side = 6)).map fun s => square s.file (if p.side = .white then 5 else 4)
  return { p with exposed := pawns.filter (board[·] = some ⟨p.side.other, .pawn⟩) }
