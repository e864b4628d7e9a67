import Basics

/-! A position with one byte a square. The checker keeps millions, and these are small and quick to compare. -/

structure Packed where
  board : ByteArray
  series : Nat
  made : Nat
  doubleStepped : List Square
  exposed : List Square
  lastProgress : Int
  deriving DecidableEq

/-- A poor hash could only cost time, since the tables compare whole positions. -/
instance : Hashable Packed := ⟨fun packed => mixHash packed.board.hash (hash (64 * packed.series + packed.made))⟩

@[inline] def encode : Option Man → UInt8
  | none => 0
  | some man => 6 * man.side.index.val.toUInt8 + man.kind.index.val.toUInt8 + 1

def contents : Array (Option Man) :=
  (none :: [Side.white, .black].flatMap fun side => kinds.map fun kind => some ⟨side, kind⟩).toArray

def decode (code : UInt8) : Option Man := contents.getD code.toNat none

theorem decode_encode (man : Option Man) : decode (encode man) = man := by
  rcases man with _ | ⟨side, kind⟩
  · rfl
  · cases side <;> cases kind <;> rfl

def Position.pack (p : Position) : Packed :=
  { p with board := p.board.toArray.foldl (fun bytes man => bytes.push (encode man)) (.emptyWithCapacity 64) }

def Packed.unpack (packed : Packed) : Position :=
  { packed with board := .ofFn fun s => decode (packed.board.get! s) }

theorem Position.unpack_pack (p : Position) : p.pack.unpack = p := by
  have pushes (men : List (Option Man)) (bytes : ByteArray) :
      men.foldl (fun bytes man => bytes.push (encode man)) bytes = ⟨bytes.data ++ (men.map encode).toArray⟩ := by
    induction men generalizing bytes <;> simp [*]
  have empty : (ByteArray.emptyWithCapacity 64).data = #[] := rfl
  cases p
  simp only [pack, Packed.unpack, ← Array.foldl_toList, pushes, empty, mk.injEq, and_true]
  ext1 s inside
  simp [ByteArray.get!, decode_encode]
