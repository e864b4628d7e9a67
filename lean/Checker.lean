import Std.Data.HashSet
import Notation
import Packed

/-!
The checker plays a strategy against every reply. Each of its functions returns a proof of what it has found, so Lean
would reject any way through them that accepts too much. The proofs are erased when the program is compiled.
-/

/-- The turn to play in a position. This is only a hint: nothing is assumed of it. -/
abbrev Strategy := Position → Option Turn

/-- Positions from which a side wins. -/
structure Won (side : Side) where
  positions : Std.HashSet Packed
  wins : ∀ packed ∈ positions, Wins side packed.unpack

def Won.empty {side : Side} : Won side := ⟨∅, by simp⟩

def Won.insert {side : Side} (won : Won side) (packed : Packed) (wins : Wins side packed.unpack) : Won side :=
  ⟨won.positions.insert packed, by have := won.wins; grind⟩

/-- What a check has shown so far, so that move orders which meet are followed once. -/
structure Memory (side : Side) where
  /-- The starts of series, and the ends of the game. -/
  lasting : Won side := .empty
  /-- The positions inside the defender's present series. -/
  passing : Won side := .empty
  /-- How many moves of the defender have been tried. -/
  replies : Nat := 0

def Memory.recall {side : Side} (memory : Memory side) (packed : Packed) : Option (PLift (Wins side packed.unpack)) :=
  let won := if packed.made = 0 then memory.lasting else memory.passing
  if known : packed ∈ won.positions then some ⟨won.wins packed known⟩ else none

def Memory.keep {side : Side} (memory : Memory side) (lasting : Bool) (packed : Packed)
    (wins : Wins side packed.unpack) : Memory side :=
  if lasting then { memory with lasting := memory.lasting.insert packed wins }
  else { memory with passing := memory.passing.insert packed wins }

/-- A check fails with a message. -/
abbrev Check (side : Side) := EStateM String (Memory side)

/-- Shows something of every member of a list. -/
@[specialize] def forEvery {M : Type → Type} [Monad M] {α : Type} {Claim : α → Prop}
    (prove : ∀ a, M (PLift (Claim a))) : (list : List α) → M (PLift (∀ a ∈ list, Claim a))
  | [] => pure ⟨by simp⟩
  | a :: rest => do
    let ⟨first⟩ ← prove a
    let ⟨others⟩ ← forEvery prove rest
    return ⟨List.forall_mem_cons.mpr ⟨first, others⟩⟩

/-- Where a turn of the winner leads, if it is legal and whole. -/
def playTurn (side : Side) (p : Position) : Turn → Except String { next : Position // Wins side next → Wins side p }
  | [] => if p.side = side ∧ !p.legalMoves.isEmpty then throw "the series is not finished" else pure ⟨p, id⟩
  | written :: rest =>
    if own : p.side = side then do
      let some ⟨m, legal⟩ := p.find written | throw s!"{written} is not legal"
      let ⟨next, leads⟩ ← playTurn side (p.play m) rest
      return ⟨next, fun wins => .byMove m own legal (leads wins)⟩
    else throw s!"{written} comes after the end of the series"

/-- A fault that shows after a turn may be that turn's, so the message names it. -/
def refusal (fault : String) : Option (Position × Turn) → String
  | none => fault
  | some (p, turn) => s!"{fault}\nThe strategy's last turn was {turn.text} at {p.describe}"

/-- Shows that `side` wins from `p`. The `fuel` bounds the length of a line, and `last` is the winner's last turn. -/
def prove (strategy : Strategy) (side : Side) (fuel : Nat) (last : Option (Position × Turn)) (p : Position) :
    Check side (PLift (Wins side p)) := do
  let fuel + 1 := fuel | throw (refusal s!"the line to {p.describe} is too long to check" last)
  let packed := p.pack
  have same : packed.unpack = p := p.unpack_pack
  if let some ⟨wins⟩ := (← get).recall packed then return ⟨same ▸ wins⟩
  let keep (lasting : Bool) (wins : Wins side p) : Check side (PLift (Wins side p)) := do
    modify (·.keep lasting packed (same ▸ wins))
    return ⟨wins⟩
  let moves := p.legalMoves
  if over : moves = [] then
    if won : p.WonBy side then keep true (.now won)
    else throw (refusal s!"the game ends without a win for {side.name} at {p.describe}" last)
  else if own : p.side = side then
    let some turn := strategy p | throw (refusal s!"there is no turn for {p.describe}" last)
    match playTurn side p turn with
    | .error fault => throw s!"in the turn {turn.text} at {p.describe}, {fault}"
    | .ok ⟨next, leads⟩ =>
      -- The defender's next series has a set of its own, which is freed when that series is done.
      let outer ← modifyGet fun memory => (memory.passing, { memory with passing := .empty })
      let ⟨wins⟩ ← prove strategy side fuel (some (p, turn)) next
      modify ({ · with passing := outer })
      keep true (leads wins)
  else
    modify fun memory => { memory with replies := memory.replies + moves.length }
    let ⟨all⟩ ← forEvery (fun m => prove strategy side fuel last (p.play m)) moves
    keep (p.made = 0) <| .byEveryReply own
      ((List.exists_mem_of_ne_nil moves over).imp fun _ => p.mem_legalMoves.mp)
      (fun m legal => all m (p.mem_legalMoves.mpr legal))

/-- A claim with its proof, and what the check that gave it has seen. -/
structure Proven (claim : Prop) where
  proof : claim
  positions : Std.HashSet Packed
  replies : Nat

/-- Far beyond any game: the longest line of the solution has about a hundred moves. -/
def longestLine : Nat := 5000

def check (strategy : Strategy) (side : Side) (p : Position) : Except String (Proven (Wins side p)) :=
  match (prove strategy side longestLine none p).run {} with
  | .ok ⟨wins⟩ memory => .ok ⟨wins, memory.lasting.positions, memory.replies⟩
  | .error fault _ => .error fault

/-- The positions and replies that it returns are those of White's win. -/
def checkSolution (strategy : Strategy) : Except String (Proven Solution) := do
  let ⟨black⟩ ← forEvery (fun m => do return ⟨(← check strategy .black (start.play m)).proof⟩)
    (start.legalMoves.filter (· ≠ a3))
  let white ← check strategy .white (start.play a3)
  if listed : a3 ∈ start.legalMoves then
    return { white with
      proof := ⟨.byMove a3 rfl (start.mem_legalMoves.mp listed) white.proof, white.proof,
        fun m legal other => black m (by simp [start.mem_legalMoves, legal, other])⟩ }
  else throw "1. a3 is not legal"
