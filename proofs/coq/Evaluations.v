(** Runs the programs of Computable.v on small matrices. The output is evaluations.txt, which a test
    compares with the library. Each line is a key and its values. Probabilities are given as counts
    of partitions. *)
From Coq Require Import Ascii DecimalString String.
From Overfit Require Import Definitions Words Computable.
Local Open Scope string_scope.

Definition nat_text (n : nat) : string := NilZero.string_of_uint (Nat.to_uint n).
Definition int_text (z : int) : string := (if (z < 0)%R then "-" else "") ++ nat_text `|z|.
Definition rat_text (x : rat) : string := int_text (numq x) ++ "/" ++ int_text (denq x).
Definition line (key : string) (values : seq string) : string :=
  String.concat " " (key :: values) ++ String "010" "".
Definition numbers (key : string) (values : seq nat) : string := line key (map nat_text values).
Definition word (digits : string) : bitseq := map (Ascii.eqb "1") (list_ascii_of_string digits).
Definition ratio (p q : nat) : rat := (p%:R / q%:R)%R.

(** Each Occam case is eta, and weights for the columns to which the prior is proportional. *)
Definition report (l : nat) (columns : seq string) (epsilons : seq rat)
    (occam_cases : seq (rat * seq nat)) : string :=
  let M := map word columns in
  let L := size (head [::] M) in
  let h := capacity_of L M in
  let at_eps eps :=
    line "eps" [:: rat_text eps] ++
    line "thresholds" [seq int_text (threshold L l eps m) | m <- iota 0 L.+1] ++
    numbers "single" [seq single_count L l eps m | m <- iota 0 L.+1] ++
    numbers "pessimistic" [:: pessimistic_count L l M eps] ++
    numbers "uniform" [:: uniform_count L l M eps] ++
    numbers "union" [:: union_count L l M eps] ++
    numbers "vc" [:: vc_count L l M eps] ++
    numbers "sc" [:: sc_count L l M eps] ++
    numbers "rival" [:: rival_count L l M eps (sources_of L M)] in
  let at_eta '(eta, weights) :=
    let prior a := ratio (nth 0 weights (seq.index a M)) (sumn weights) in
    line "eta" [:: rat_text eta] ++
    line "prior" [seq rat_text (prior a) | a <- M] ++
    numbers "occam_failures" [:: occam_count L l M prior eta] in
  if ~~ (well_formed L M && (0 < l < L)%N) then line "ill_formed" columns else
  line "columns" columns ++
  numbers "train" [:: l] ++
  numbers "upper" (map (upper_of L M) M) ++
  numbers "inferiority" (map (inferiority_of L M) M) ++
  numbers "capacity" [:: h] ++
  numbers "sauer" (map (sauer_sum_of L) (iota 0 L.+2)) ++
  String.concat "" (map at_eps epsilons) ++
  String.concat "" (map at_eta occam_cases).

(** Branching chains with several minimal columns. *)
Compute report 6
  [:: "1110110100"; "0110110100"; "0010110100"; "0000110100"; "0001110100"; "0001010100";
      "0001000100"; "0001001100"; "0001001000"; "0001001010"; "0001001011"; "0011000000";
      "0011000110"]
  [:: ratio 1 4; ratio 1 2; ratio 3 10; 0%R]
  [:: (ratio 9 10, nseq 13 1); (ratio 1 2, [:: 1; 0; 2; 4; 0; 0; 0; 0; 0; 0; 3; 0; 0])].

(** A monotone chain, on which the splitting-connectivity bound is an equality. *)
Compute report 3
  [:: "10000000"; "11000000"; "11100000"; "11110000"; "11111000"]
  [:: ratio 1 5; ratio 2 5; ratio 1 1]
  [:: (ratio 1 2, [:: 1; 1; 1; 1; 1])].

(** An error-free column with u > l, and a column that errs everywhere. *)
Compute report 2
  [:: "0000000"; "1000000"; "0100000"; "0010000"; "0001000"; "1100000"; "1111111"]
  [:: (- ratio 1 3)%R; 0%R; ratio 1 5; ratio 2 5; ratio 3 2]
  [:: (ratio 24 25, [:: 0; 0; 0; 0; 0; 1; 1])].

(** A cube of capacity 3, and columns above it that have no neighbour. *)
Compute report 5
  [:: "10000000"; "11000000"; "10100000"; "10010000"; "11100000"; "11010000"; "10110000";
      "11110000"; "11001100"; "10110111"]
  [:: ratio 1 15; ratio 1 3; ratio 7 15]
  [:: (ratio 3 4, [:: 0; 0; 0; 0; 1; 0; 0; 2; 2; 1])].

(** No column contains another. *)
Compute report 4
  [:: "110100100"; "011010010"; "100011000"; "001100001"; "010001111"; "101000110"]
  [:: ratio 1 10; ratio 7 20]
  [:: (ratio 2 3, [:: 1; 1; 1; 1; 1; 1])].

(** One column and one object in control. The Occam bound is attained at eta = 2/5. *)
Compute report 4
  [:: "01010"]
  [:: ratio 3 4; ratio 4 5; (- ratio 1 2)%R]
  [:: (ratio 2 5, [:: 1]); (ratio 1 3, [:: 1])].
