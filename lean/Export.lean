import Std.Data.HashMap
import Checker

/-! Reads the lines `FEN ; turn` that `slavina verify --export` prints. A fault here could only make a check fail. -/

/-- The turn for each FEN. Both are kept as text, which takes the least memory. -/
abbrev Export := Std.HashMap String String

def Export.strategy (turns : Export) : Strategy := fun p => turns[p.fen]?.bind (Turn.read · |>.toOption)

def readLine (line : String) : Except String (String × String) := do
  let [fen, turn] := (fields line ';').map (·.trimAscii.copy) | throw "a line must be `FEN ; turn`"
  discard (Position.read fen)
  discard (Turn.read turn)
  return (fen, turn)

/-- Strategies may be joined. Of several lines for one position, the first counts. -/
def Export.read (name : String) (stream : IO.FS.Stream) : IO (Except String Export) := do
  let mut turns : Export := ∅
  let mut number := 0
  repeat
    let line ← stream.getLine
    if line.isEmpty then break
    number := number + 1
    if line.trimAscii.isEmpty then continue
    match readLine line with
    | .ok (fen, turn) => turns := turns.insertIfNew fen turn
    | .error fault => return .error s!"{name}, line {number}: {fault}"
  return .ok turns
