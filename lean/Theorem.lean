import Checker

/-! What has been proven. `Wins` and `Solution` are defined in `Rules.lean`. -/

/-- Whatever the strategy, if the checker accepts it for a side and a position, then that side wins there. -/
theorem check_sound (strategy : Strategy) (side : Side) (p : Position) :
    (check strategy side p).isOk → Wins side p := by
  cases check strategy side p with
  | ok proven => exact fun _ => proven.proof
  | error _ => exact nofun

/-- If it accepts a strategy as the solution, then White wins with 1. a3, and loses with every other first move. -/
theorem checkSolution_sound (strategy : Strategy) : (checkSolution strategy).isOk → Solution := by
  cases checkSolution strategy with
  | ok proven => exact fun _ => proven.proof
  | error _ => exact nofun

theorem Position.WonBy.not_legal {p : Position} {side : Side} (won : p.WonBy side) (m : Move) : ¬ p.Legal m := by
  have mover : p.Capture m ∨ p.Step m → p.HasMen p.side := by
    rintro (⟨_, _, ⟨stands, _⟩, _⟩ | ⟨_, _, ⟨stands, _⟩, _⟩) <;> exact ⟨_, _, stands⟩
  have : side = p.side ∨ side = p.side.other := by cases side <;> cases p.side <;> decide
  grind [WonBy, Legal, Stopped]

/-- A test of the definition of `Wins`, which would say nothing if both sides could win. -/
theorem not_both_win {p : Position} (white : Wins .white p) : ¬ Wins .black p := by
  induction white with
  | now won =>
    rintro (other | ⟨m, _, legal, _⟩ | ⟨_, ⟨m, legal⟩, _⟩)
    · grind [Position.WonBy, Side.other]
    all_goals exact won.not_legal m legal
  | byMove m own legal _ ih =>
    rintro (won | ⟨_, other, _, _⟩ | ⟨_, _, all⟩)
    · exact won.not_legal m legal
    · simp [own] at other
    · exact ih (all m legal)
  | @byEveryReply p waits canMove _ ih =>
    rintro (won | ⟨m, _, legal, wins⟩ | ⟨other, _, _⟩)
    · exact canMove.elim won.not_legal
    · exact ih m legal wins
    · cases side : p.side <;> contradiction

/-! The build fails if one of these rests on anything but Lean's three standard axioms. -/

/-- info: 'check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

/-- info: 'checkSolution_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms checkSolution_sound

/-- info: 'not_both_win' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms not_both_win
