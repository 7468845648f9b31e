(** The bounds on R also hold for a learner that tosses coins, such as ERM with random ties. *)
From Overfit Require Import Definitions Counting Pessimistic SplittingConnectivity Rival.
Local Open Scope ring_scope.

Section RandomLearner.
Variables (L l : nat) (eps : rat) (A : {set {set 'I_L}}).
Implicit Types a X : {set 'I_L}.

(** Given the training set X, the learner returns the column a with probability [chance X a]. *)
Variable chance : {set 'I_L} -> {set 'I_L} -> rat.
Hypothesis chance_ge0 : forall X a, 0 <= chance X a.
Hypothesis chance_sum : forall X, #|X| = l -> \sum_(a in A) chance X a = 1.

Definition R_random : rat :=
  (\sum_(X : {set 'I_L} | #|X| == l) \sum_(a in A | overfits eps a X) chance X a) / 'C(L, l)%:R.

Lemma R_random_le (E : pred {set 'I_L}) :
  (forall X a, #|X| = l -> a \in A -> chance X a != 0 -> overfits eps a X -> E X) ->
  R_random <= Pr l E.
Proof.
move=> covers; rewrite ler_wpmul2r ?invr_ge0 ?ler0n // ways_sum natr_sum.
apply: ler_sum => X /eqP Xl; case: (boolP (E X)) => [_|notE].
  by rewrite -[_%:R](chance_sum Xl) big_mkcondr; apply: ler_sum => a _; case: ifP.
rewrite big1 // => a /andP[aA over]; apply/eqP; apply: contraR notE => possible.
exact: covers possible over.
Qed.

Theorem random_learner_le_uniform : R_random <= uniform l eps A.
Proof. by apply: R_random_le => X a _ aA _ over; apply/exists_inP; exists a. Qed.

Theorem random_erm_le_sc : (0 < l < L)%N ->
  (forall X a, #|X| = l -> chance X a != 0 -> minimises A X a) -> R_random <= sc_bound l eps A.
Proof.
move=> proper_split erm; apply: le_trans (minimiser_overfits_le_sc eps A proper_split).
by apply: R_random_le => X a Xl _ possible over; apply/existsP; exists a; rewrite erm.
Qed.

Theorem random_erm_le_rival rivals : (0 < l < L)%N -> {subset rivals <= A} ->
  (forall X a, #|X| = l -> chance X a != 0 -> minimises A X a) ->
  R_random <= rival_bound l eps A rivals.
Proof.
move=> proper_split columns erm.
apply: le_trans (minimiser_overfits_le_rival eps proper_split columns).
by apply: R_random_le => X a Xl _ possible over; apply/existsP; exists a; rewrite erm.
Qed.

End RandomLearner.
