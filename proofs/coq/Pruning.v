(** Dropping dominated columns changes neither the winner nor, under random ties, the tied set. *)
From Overfit Require Import Definitions Dominance.
Local Open Scope ring_scope.

Section Unbeaten.
Variables (C : finType) (better : rel C).
Hypotheses (better_irreflexive : irreflexive better) (better_transitive : transitive better).
Implicit Types A B : {set C}.

Definition unbeaten A : {set C} := [set a in A | [forall b in A, ~~ better b a]].

Lemma unbeaten_above A a : a \in A -> exists2 w, w \in unbeaten A & (w == a) || better w a.
Proof.
move=> aA; pose above w := (w \in A) && ((w == a) || better w a).
have /(arg_minnP (fun w => #|[set c | better c w]|))[w /andP[wA wa] top] : above a.
  by rewrite /above aA eqxx.
exists w => //; rewrite inE wA; apply/forall_inP => b bA; apply/negP => bw.
have /top : above b.
  by rewrite /above bA; case/orP: wa => [/eqP<-|/(better_transitive bw)->]; rewrite ?bw orbT.
apply/negP; rewrite -ltnNge; apply/proper_card/properP; split.
  by apply/subsetP => c; rewrite !inE => /better_transitive; apply.
by exists b; rewrite inE ?better_irreflexive.
Qed.

Lemma unbeaten_drop A B : B \subset A ->
  (forall a, a \in A :\: B -> exists2 b, b \in A & better b a) -> unbeaten B = unbeaten A.
Proof.
move=> /subsetP BA dropped.
have kept a : a \in unbeaten A -> a \in B.
  case/setIdP=> aA /forall_inP top; apply/negPn/negP => aB.
  by case: (dropped a) => [|b /top/negP //]; rewrite inE aB.
apply/setP => a; apply/idP/idP => [/setIdP[aB /forall_inP top]|a_top].
  have [w w_top /orP[/eqP<- //|wa]] := unbeaten_above (BA a aB).
  by case/negP: (top w (kept w w_top)).
rewrite inE kept //; case/setIdP: a_top => _ /forall_inP top.
by apply/forall_inP => b /BA /top.
Qed.

End Unbeaten.

Section Pruning.
Variables (L : nat) (handicap : {set 'I_L} -> int) (priority : {set 'I_L} -> nat).
Implicit Types (a b X : {set 'I_L}) (A : {set {set 'I_L}}).

(** The columns that no other beats, and those that have the least score. *)
Definition winners X A := unbeaten (beats handicap priority X) A.
Definition tied X A := unbeaten (fun b a => score handicap X b < score handicap X a) A.

Lemma beats_irreflexive X : irreflexive (beats handicap priority X).
Proof. by move=> a; rewrite /beats /precedes /=; lia. Qed.

Lemma beats_transitive X : transitive (beats handicap priority X).
Proof. by move=> a b c; rewrite /beats /precedes /=; lia. Qed.

Lemma one_winner X A : A != set0 -> {in A &, injective priority} -> exists w, winners X A = [set w].
Proof.
case/set0Pn=> a /(unbeaten_above (@beats_irreflexive X) (@beats_transitive X))[w w_top _] distinct.
exists w; apply/setP => v; rewrite in_set1; apply/idP/eqP => [|-> //].
case/setIdP: w_top => wA /forall_inP w_top /setIdP[vA /forall_inP v_top]; apply: distinct => //.
by move: (w_top v vA) (v_top w wA); rewrite /beats /precedes /=; lia.
Qed.

(** The columns of A outside [live] were dropped, each for a leader in A that may itself have been
    dropped. Y is any completion of the training set. *)
Variables (A live : {set {set 'I_L}}) (taken rest Y : {set 'I_L}).
Hypotheses (live_in_A : live \subset A) (undecided : [disjoint taken & rest]).
Hypothesis completion : Y \subset rest.

(** Any of the three gaps will do: see [gaps_ordered]. *)
Variable gap : {set 'I_L} -> {set 'I_L} -> int.
Hypothesis valid_gap : forall b a, gap_taking rest #|Y| b a <= gap b a.

Theorem pruning_keeps_winner :
  (forall a, a \in A :\: live ->
     exists2 b, b \in A & dominates handicap priority taken (gap b a) b a) ->
  winners (taken :|: Y) live = winners (taken :|: Y) A.
Proof.
move=> dropped; apply: unbeaten_drop => //; [exact: beats_irreflexive|exact: beats_transitive|].
by move=> a /dropped[b bA /(dominance undecided completion (valid_gap b a))]; exists b.
Qed.

Theorem pruning_keeps_ties :
  (forall a, a \in A :\: live ->
     exists2 b, b \in A & dominates_strictly handicap taken (gap b a) b a) ->
  tied (taken :|: Y) live = tied (taken :|: Y) A.
Proof.
move=> dropped; apply: (unbeaten_drop _ _ live_in_A) => [a|a b c|a]; [lia|lia|].
by case/dropped=> b bA /(strict_dominance undecided completion (valid_gap b a)); exists b.
Qed.

End Pruning.
